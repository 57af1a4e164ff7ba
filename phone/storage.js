// The book's folder in IndexedDB. Python works on files in memory, and `save` stores the blocks that
// it has changed, in one transaction: all of them or none, at a cost that does not grow with the book.
//
// Of the other files, which are backups, only name, size and time are in memory until they are needed.

const BLOCK = 16384;
const EIO = 29;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = request.oncomplete = () => resolve(request.result);
    request.onerror = request.onabort = (event) =>
      reject(event.target.error ?? new Error("aborted"));
  });
const blocksOf = (id, from = 0) => IDBKeyRange.bound([id, from], [id, Infinity]);

export class Storage {
  // A window that has lost its lock may still be writing, and is kept out by the owner's token.
  static async open(name) {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () =>
      ["blocks", "about"].forEach((store) => opening.result.createObjectStore(store));
    const storage = Object.assign(new Storage(), {
      db: await done(opening),
      token: crypto.randomUUID(),
    });
    try {
      const claim = storage.db.transaction("about", "readwrite");
      claim.objectStore("about").put(storage.token, "owner");
      await done(claim);
    } catch {
      storage.token = await storage.#about("owner"); // a full book can still be read
    }
    storage.files = (await storage.#about("files")) ?? {};
    return storage;
  }

  #about(key) {
    return done(this.db.transaction("about").objectStore("about").get(key));
  }

  attach(FS, folder) {
    Object.assign(this, { FS, folder });
    FS.mkdirTree(folder);
    const { node: nodeOps, stream: streamOps } = FS.filesystems.MEMFS.ops_table.file;
    const [{ setattr }, { read, write }] = [nodeOps, streamOps];
    const requireLoaded = ({ kept }) => {
      if (kept && !kept.isLoaded) throw new FS.ErrnoError(EIO);
    };
    const touch = (node, start, end) => {
      requireLoaded(node);
      for (let at = Math.floor(start / BLOCK); node.kept && at * BLOCK < end; at++)
        node.kept.changed.add(at);
    };
    streamOps.read = (stream, ...rest) => (requireLoaded(stream.node), read(stream, ...rest));
    streamOps.write = (stream, buffer, offset, length, position, ...rest) => {
      touch(stream.node, Math.min(position, stream.node.usedBytes), position + length);
      return write(stream, buffer, offset, length, position, ...rest);
    };
    nodeOps.setattr = (node, attributes) => {
      const sizes = [node.usedBytes, attributes.size];
      if (attributes.size !== undefined) touch(node, Math.min(...sizes), Math.max(...sizes));
      setattr(node, attributes);
    };
    this.revert();
  }

  *#nodes(folder = this.folder) {
    for (const name of this.FS.readdir(folder).filter((each) => !each.startsWith("."))) {
      const [path, { node }] = [`${folder}/${name}`, this.FS.lookupPath(`${folder}/${name}`)];
      if (this.FS.isDir(node.mode)) yield* this.#nodes(path);
      else yield [path, node];
    }
  }

  // Puts the files in memory back to what is stored, but for the one that is spared.
  revert(spared) {
    for (const [path] of [...this.#nodes()]) if (path !== spared) this.FS.unlink(path);
    for (const [path, { id, size, mtime }] of Object.entries(this.files).filter(
      ([each]) => each !== spared
    )) {
      this.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      const node = this.FS.create(path);
      Object.assign(node, {
        usedBytes: size,
        mtime,
        kept: { id, changed: new Set(), isLoaded: false },
      });
    }
  }

  async load(path) {
    const node = this.FS.analyzePath(path).object;
    if (!node?.kept || node.kept.isLoaded) return;
    const blocks = await done(
      this.db.transaction("blocks").objectStore("blocks").getAll(blocksOf(node.kept.id))
    );
    node.contents = new Uint8Array(node.usedBytes);
    blocks.forEach((block, at) => node.contents.set(block, at * BLOCK));
    node.kept.isLoaded = true;
  }

  unload(spared) {
    for (const [path, node] of this.#nodes()) {
      if (path !== spared && node.kept)
        [node.contents, node.kept.isLoaded] = [new Uint8Array(), false];
    }
  }

  hasChanged(path) {
    const { kept } = this.FS.analyzePath(path).object ?? {};
    return !kept || kept.changed.size > 0;
  }

  // Resolves to whether there was anything, once it is on the disk.
  async save() {
    const nodes = [...this.#nodes()];
    const files = {};
    for (const [path, node] of nodes) {
      const all = () => Array(Math.ceil(node.usedBytes / BLOCK)).keys();
      node.kept ??= { id: crypto.randomUUID(), changed: new Set(all()), isLoaded: true };
      files[path] = { id: node.kept.id, size: node.usedBytes, mtime: node.mtime };
    }
    const isSame =
      JSON.stringify(Object.entries(files).sort()) ===
      JSON.stringify(Object.entries(this.files).sort());
    if (isSame && !nodes.some(([, node]) => node.kept.changed.size)) return false;
    const writing = this.db.transaction(["blocks", "about"], "readwrite", { durability: "strict" });
    const owner = writing.objectStore("about").get("owner");
    owner.onsuccess = () =>
      owner.result === this.token ? this.#write(writing, nodes, files) : writing.abort();
    await done(writing).catch((error) => {
      // The window that has taken over answers, so this one must never.
      if (owner.readyState === "done" && owner.result && owner.result !== this.token)
        return new Promise(() => close());
      throw error;
    });
    for (const [, node] of nodes) node.kept.changed.clear();
    this.files = files;
    return true;
  }

  #write(writing, nodes, files) {
    const blocks = writing.objectStore("blocks");
    const ids = nodes.map(([, node]) => node.kept.id);
    for (const { id } of Object.values(this.files))
      if (!ids.includes(id)) blocks.delete(blocksOf(id));
    for (const [, { kept, contents, usedBytes }] of nodes) {
      for (const at of kept.changed) {
        if (at * BLOCK >= usedBytes) blocks.delete([kept.id, at]);
        else
          blocks.put(contents.slice(at * BLOCK, Math.min(usedBytes, (at + 1) * BLOCK)), [
            kept.id,
            at,
          ]);
      }
    }
    writing.objectStore("about").put(files, "files");
  }
}
