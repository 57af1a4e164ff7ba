// The line-up of a new match. It is kept as JSON in a field, and all judging is the server's.

export function runSetup(form) {
  const list = form.querySelector("#order");
  const newPlayer = form.querySelector("#new-player");
  const teamList = form.querySelector("#team-names");
  const switchOf = (name) => form.querySelector(`[data-switch=${name}]`);
  const isOn = (name) => Boolean(switchOf(name)?.checked);
  const teamOf = (row) => row.querySelector(".for-teams");
  const handicapOf = (row) => row.querySelector(".for-handicaps");
  const rowOf = (name) => [...list.children].find((row) => row.dataset.name === name);

  function add(name) {
    if (!name || rowOf(name)) return;
    const row = form.querySelector("#player").content.firstElementChild.cloneNode(true);
    row.dataset.name = row.querySelector("bdi").textContent = name;
    teamOf(row).value = `${teamList.dataset.word} ${(list.children.length % 2) + 1}`;
    list.append(row);
  }

  // "Gustav, Gerd" are two, unless the book knows somebody of that name.
  function addTyped() {
    const typed = newPlayer.value.trim();
    const isKnown = [...form.querySelectorAll("[data-known]")].some(
      (chip) => chip.dataset.known === typed
    );
    for (const name of isKnown ? [typed] : typed.split(",")) add(name.trim());
    newPlayer.value = "";
  }

  function takeOver({ players, teams = {}, handicaps = {}, shared_sheet, scotch }) {
    players.forEach(add);
    const inTeams = Object.keys(teams).length > 0;
    for (const name of players) {
      const team = Object.keys(teams).find((each) => teams[each].includes(name));
      if (inTeams) teamOf(rowOf(name)).value = team ?? "";
      handicapOf(rowOf(name)).value ||= handicaps[name] || "";
    }
    const wanted = {
      teams: inTeams,
      shared_sheet,
      scotch,
      handicaps: players.some((name) => handicaps[name]),
    };
    for (const [name, is] of Object.entries(wanted))
      if (is && switchOf(name)) switchOf(name).checked = true;
  }

  function lineup() {
    const rows = [...list.children];
    const teams = Object.create(null);
    const handicaps = Object.create(null);
    for (const row of rows) {
      const team = isOn("teams") && teamOf(row).value.trim();
      if (team) (teams[team] ??= []).push(row.dataset.name);
      if (isOn("handicaps")) handicaps[row.dataset.name] = +handicapOf(row).value;
    }
    const sheets = {
      shared_sheet: isOn("teams") && isOn("shared_sheet"),
      scotch: isOn("teams") && isOn("scotch"),
    };
    return JSON.stringify({
      players: rows.map((row) => row.dataset.name),
      teams,
      handicaps,
      ...sheets,
    });
  }

  function update() {
    for (const chip of form.querySelectorAll("[data-known]")) {
      chip.setAttribute("aria-pressed", Boolean(rowOf(chip.dataset.known)));
    }
    const teams = new Set([...list.children].map((row) => teamOf(row).value.trim()));
    teamList.replaceChildren(...[...teams].map((team) => new Option(team)));
    form.classList.toggle("with-teams", isOn("teams"));
    form.classList.toggle("with-handicaps", isOn("handicaps"));
    form.elements.lineup.value = lineup();
  }

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button[type=button]");
    if (!button) return;
    const row = target.closest("li");
    const { known, earlierTeams } = button.dataset;
    if (known && rowOf(known)) rowOf(known).remove();
    else if (known) add(known);
    if (earlierTeams) takeOver(JSON.parse(earlierTeams));
    if (button.matches("[data-remove]")) row.remove();
    if (button.matches("[data-earlier]")) row.previousElementSibling?.before(row);
    if (button.id === "add-player") (addTyped(), newPlayer.focus());
    form.elements.lineup.dispatchEvent(new Event("input", { bubbles: true }));
  });
  form.addEventListener("input", update);
  form.addEventListener("submit", () => (addTyped(), update()));

  const field = form.elements.lineup;
  const isAsOffered = field.value === field.defaultValue;
  takeOver(JSON.parse(field.value));
  update();
  if (isAsOffered) field.defaultValue = field.value;
}
