import type { SecretStore } from "@champ/remote-shell";
import type { SecretStorage } from "vscode";

const keyOf = (destination: string) => `password:${destination}`;

/** A typed password lasts for the session. It goes to SecretStorage only if the person says so. */
export class Passwords implements SecretStore {
  readonly #session = new Map<string, string>();

  constructor(
    private readonly storage: Pick<SecretStorage, "get" | "store" | "delete">,
    private readonly askToRemember: (destination: string) => Promise<boolean>,
  ) {}

  async get(destination: string): Promise<string | undefined> {
    return this.#session.get(destination) ?? this.storage.get(keyOf(destination));
  }

  async set(destination: string, password: string): Promise<void> {
    this.#session.set(destination, password);
    const wanted = await this.askToRemember(destination);
    // The question can stay open until long after the password was forgotten or replaced.
    if (wanted && this.#session.get(destination) === password) {
      await this.remember(destination, password);
    }
  }

  async remember(destination: string, password: string): Promise<void> {
    await this.storage.store(keyOf(destination), password);
    this.#session.delete(destination);
  }

  async delete(destination: string): Promise<void> {
    this.#session.delete(destination);
    await this.storage.delete(keyOf(destination));
  }
}
