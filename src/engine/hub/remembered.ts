// Where this machine last read each repository from. That may be a folder, which the hub itself never names.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { contentHash } from "../../graph/ids.js";
import type { HubRepository } from "../../replica/hub.js";
import { unlessMissing } from "../../store/disk.js";
import { aboutOf } from "./about.js";
import { hubCache } from "./copy.js";

function fileOf(repository: HubRepository): string {
  return hubCache(`${contentHash(`${repository.name} ${aboutOf(repository).root}`)}.source`);
}

export function remembered(repository: HubRepository): string | undefined {
  return unlessMissing(() => readFileSync(fileOf(repository), "utf8"));
}

export function remember(repository: HubRepository, location: string | undefined): void {
  if (location) writeFileSync(fileOf(repository), location);
  else rmSync(fileOf(repository), { force: true });
}
