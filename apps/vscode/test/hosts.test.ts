import { createToolRegistry, HostRegistry } from "@champ/remote-tools";
import { describe, expect, test } from "vitest";
import { nameFor, objectionTo, parseAddress } from "../src/hosts/new-entry";
import { Passwords } from "../src/login/passwords";
import { manifest } from "../src/manifest/manifest";

test.each([
  ["web", { host: "web" }],
  [" ssh me@corp@web:2222 ", { host: "web", username: "me@corp", port: 2222 }],
  ["::1", { host: "::1" }],
  ["me@[::1]:22", { host: "::1", username: "me", port: 22 }],
])("%j is an address", (text, address) => {
  expect(parseAddress(text)).toEqual(address);
  expect(objectionTo({ name: nameFor(address.host), ...address }, [])).toBeUndefined();
});

test.each(["", "-oProxyCommand=x", "web:99999", "@web", "web -p 22"])("%j is refused", (text) => {
  expect(objectionTo({ name: "new", ...parseAddress(text) }, [])).toMatch(/^(host|port|username):/);
});

test("a new name must differ from the others in more than case", () => {
  expect(objectionTo({ name: "Web", host: "web" }, ["web"])).toContain("already");
});

test("the manifest lists every tool, and only this machine's settings can define hosts", () => {
  const { languageModelTools, configuration } = manifest().contributes;
  expect(languageModelTools.map(({ name, inputSchema }) => [name, inputSchema])).toEqual(
    createToolRegistry(new HostRegistry())
      .getDefinitions()
      .map(({ name, parameters }) => [name, parameters]),
  );
  const setting = configuration.properties["champ.remoteHosts"];
  expect(setting).toMatchObject({ scope: "machine", items: { required: ["name", "host"] } });
});

describe("a typed password", () => {
  function passwordsThat(ask) {
    const kept = new Map();
    const storage = {
      get: async (key) => kept.get(key),
      store: async (key, value) => void kept.set(key, value),
      delete: async (key) => void kept.delete(key),
    };
    return { kept, passwords: new Passwords(storage, ask) };
  }

  test.each([true, false])(
    "serves its own destination, and is stored if wanted (%s)",
    async (yes) => {
      const { kept, passwords } = passwordsThat(async () => yes);
      await passwords.set("me@web:22", "secret");
      expect(await passwords.get("me@web:22")).toBe("secret");
      expect(await passwords.get("me@web:2222")).toBeUndefined();
      expect([...kept.values()]).toEqual(yes ? ["secret"] : []);
    },
  );

  test("is not stored if it was forgotten while the question was open", async () => {
    const { kept, passwords } = passwordsThat(() => passwords.delete("me@web:22").then(() => true));
    await passwords.set("me@web:22", "secret");
    expect(kept.size).toBe(0);
  });
});
