import { UserError } from "../../errors.js";
import { parseRemote } from "../../forge/remote.js";
import { isRepositoryName } from "../../graph/qualified.js";

/** A user or a host that starts with a dash would be an option to ssh. */
const NETWORK = [
  /^(?:https?|git):\/\/\w[\w.-]*(?::\d+)?\/[\w.~%+/-]+$/,
  /^ssh:\/\/(?:\w[\w.-]*@)?\w[\w.-]*(?::\d+)?\/[\w.~%+/-]+$/,
  /^(?:\w[\w.-]*@)?\w[\w.-]+:(?!\/\/)[\w.~/][\w.~%+/-]*$/,
];

/** The text with no password or token in any URL. Over SSH the user's name is no secret, and is needed. */
export function withoutCredentials(text: string): string {
  return text
    .replace(/^[^\s/:]+:(?!\/\/)\S*@/, "…@")
    .replace(/\b(ssh:\/\/[^\s/:@]*):\S*@/gi, "$1@")
    .replace(/(?<![\w+.-])(?!ssh:)([a-z][\w+.-]*:\/\/)\S*@/gi, "$1")
    .replace(/(:\/\/[^\s?#]*)[?#][^\s']*/g, "$1");
}

/** Whether git would reach it over HTTP, SSH or its own protocol, and it holds no credentials. */
export function isNetworkAddress(address: string): boolean {
  return NETWORK.some((form) => form.test(address));
}

/** What is the same for every spelling of a repository's address. */
export function identityOf(address: string): string {
  const remote = parseRemote(address);
  const plain = remote
    ? `${remote.host}/${remote.path}`
    : address
        .replace(/^\w+:\/\/|^(?:\w+:\/\/)?[^/]*@/g, "")
        .replace(/^(?:[^/]*@)?([^/:]+):(?:\d+\/|\/)?/, "$1/");
  return plain.replace(/(?:\.git)?\/*$/, "").toLowerCase();
}

/** `acme/shop` for an address on a network, and the last folder's name for a path. */
export function nameFrom(address: string): string {
  const path = isNetworkAddress(address)
    ? identityOf(address).replace(/^[^/]*\//, "")
    : (/([^\\/]+?)(?:[\\/]?\.git)?[\\/]*$/.exec(address)?.[1] ?? "");
  return path
    .toLowerCase()
    .replace(/[^\w./-]+/g, "-")
    .replace(/(?<=^|\/)\W+/g, "");
}

/** Names are in lower case, as forges ignore case. */
export function checkName(typed: string): string {
  const name = typed.trim().toLowerCase();
  if (isRepositoryName(name)) return name;
  throw new UserError(
    `${JSON.stringify(withoutCredentials(typed).slice(0, 80))} cannot be a repository's name.`,
    `Give --name some letters, digits, dots, dashes and slashes, such as acme/shop.`,
  );
}
