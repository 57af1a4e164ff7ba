// The form for a new match: it gathers the lineup, and leaves all judging to the server.
import { goOn } from "./forms.js";
import { address, notify, post, requestId, startMatch } from "./net.js";

export function runSetup(form) {
  const lineup = form.querySelector("#lineup");
  const newPlayer = form.querySelector("#new-player");
  const teamList = form.querySelector("#team-names");
  const fields = form.elements;
  const teamOf = (row) => row.querySelector(".for-teams");
  const rowOf = (name) => [...lineup.children].find((row) => row.dataset.name === name);

  function update() {
    for (const chip of form.querySelectorAll("[data-known]")) {
      chip.setAttribute("aria-pressed", Boolean(rowOf(chip.dataset.known)));
    }
    const teams = new Set([...lineup.children].map((row) => teamOf(row).value.trim()));
    teamList.replaceChildren(...[...teams].map((team) => new Option(team)));
    form.classList.toggle("with-teams", fields.teams.checked);
    form.classList.toggle("with-handicaps", fields.handicaps.checked);
  }

  function add(name) {
    if (!name || rowOf(name)) return;
    const row = form.querySelector("#player").content.firstElementChild.cloneNode(true);
    row.dataset.name = row.querySelector("bdi").textContent = name;
    teamOf(row).value = `${teamList.dataset.word} ${(lineup.children.length % 2) + 1}`;
    lineup.append(row);
  }

  // The line-up of the match before, as far as this game allows.
  function takeOver({ players, teams, handicaps, shared_sheet, scotch }) {
    players.forEach(add);
    const inTeams = Object.keys(teams).length > 0 && !("noTeams" in form.dataset);
    for (const name of players) {
      const team = Object.keys(teams).find((each) => teams[each].includes(name));
      if (inTeams) teamOf(rowOf(name)).value = team ?? "";
      rowOf(name).querySelector(".for-handicaps").value = handicaps[name] || "";
    }
    const hasSheets = !("noHandicaps" in form.dataset);
    fields.teams.checked ||= inTeams;
    fields.shared_sheet.checked = hasSheets && inTeams && shared_sheet;
    fields.scotch.checked = inTeams && Boolean(scotch);
    fields.handicaps.checked = hasSheets && players.some((name) => handicaps[name]);
  }

  function addTyped() {
    add(newPlayer.value.trim());
    newPlayer.value = "";
    update();
  }

  function game() {
    const options = [...form.querySelectorAll("[data-option]")].map((field) => [
      field.dataset.option,
      field.type === "checkbox" ? field.checked : field.value,
    ]);
    const named = { house_name: fields.house_name.value, description: fields.description.value };
    return { game: form.dataset.game, options: Object.fromEntries(options), ...named };
  }

  async function tryOut() {
    const { ok, body: answer } = await post(address("/house-games/try"), { ...game(), shots: fields.shots.value });
    form.querySelector("#trial").innerHTML = ok ? answer.html : "";
    notify(ok ? "" : answer.message);
  }

  async function keep() {
    const { ok, body: answer } = await post(address("/house-games/keep"), game());
    if (ok) goOn(answer);
    else notify(answer.message);
  }

  function body() {
    const rows = [...lineup.children];
    const teams = Object.create(null);
    const handicaps = Object.create(null);
    for (const row of rows) {
      const { name } = row.dataset;
      const team = fields.teams.checked && teamOf(row).value.trim();
      if (team) (teams[team] ??= []).push(name);
      if (fields.handicaps.checked) handicaps[name] = +row.querySelector(".for-handicaps").value;
    }
    return {
      ...game(),
      players: rows.map((row) => row.dataset.name),
      teams,
      shared_sheet: fields.teams.checked && fields.shared_sheet.checked,
      scotch: fields.teams.checked && fields.scotch.checked,
      handicaps,
      lane: fields.lane.value,
      request_id: requestId(),
    };
  }

  form.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const row = target.closest("li");
    const known = button?.dataset.known;
    if (known && rowOf(known)) rowOf(known).remove();
    else if (known) add(known);
    if (button?.matches("[data-remove]")) row.remove();
    if (button?.matches("[data-earlier]")) row.previousElementSibling?.before(row);
    if (button?.id === "try") tryOut();
    if (button?.id === "keep") keep();
    if (button?.id === "add-player") {
      addTyped();
      newPlayer.focus();
    }
    update();
  });

  // A change for one match is not saved as another house game, unless a name is typed again.
  form.addEventListener("input", ({ target }) => {
    const name = fields.house_name;
    if (target.dataset.option && name.value === name.defaultValue) name.value = "";
  });

  fields.shots.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    tryOut();
  });

  newPlayer.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    addTyped();
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    addTyped();
    const go = form.querySelector(".go");
    go.disabled = true;
    document.cookie = `lane=${encodeURIComponent(fields.lane.value)}; path=/; max-age=31536000`;
    if (!(await startMatch(body()))) go.disabled = false;
  });

  addEventListener("pageshow", () => (form.querySelector(".go").disabled = false));
  const earlier = JSON.parse(form.dataset.lineup);
  if (earlier) takeOver(earlier);
  update();
}
