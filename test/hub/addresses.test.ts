import { expect, test } from "vitest";
import { Tokens } from "../../src/doors/http/hub/tokens.js";
import { identityOf, isNetworkAddress, nameFrom, withoutCredentials } from "../../src/engine/hub/address.js";
import { Repo } from "../support/repo.js";

test.each([
  "https://github.com/Acme/Shop.git",
  "https://github.com/acme/shop/",
  "https://x-access-token:s3cr3t@github.com/acme/shop",
  "https://s3cr3t@github.com/acme/shop",
  "https://ada:s3/cr@3t@github.com/acme/shop",
  "https://github.com/acme/shop.git?token=s3cr3t",
  "git@github.com:acme/shop.git",
  "ssh://git:s3cr3t@ssh.github.com:443/acme/shop.git",
])("%s is acme/shop, with no secret", (typed) => {
  const address = withoutCredentials(typed);
  expect(address).not.toMatch(/s3|3t/);
  expect([nameFrom(address), identityOf(address)]).toEqual(["acme/shop", "github.com/acme/shop"]);
});

test.each([
  ["/srv/git/Shop.git", "shop"],
  ["file:///srv/git/shop/.git", "shop"],
  ["C:\\src\\My Shop", "my-shop"],
  ["git@git.example.com:shop.git", "shop"],
  ["https://github.com/acme/.github", "acme/github"],
])("%s is named %s", (address, name) => expect(nameFrom(address)).toBe(name));

test.each([
  "ext::sh -c id",
  "helper::acme/shop",
  "--upload-pack=id",
  "/srv/git/shop",
  "C:/src/shop",
  "file:///srv/git/shop",
  "ssh://-oProxyCommand=id/shop",
  "git@-oProxyCommand=id:shop",
  "git@example.com:-shop",
  "https://example.com/shop\nhost=other",
])("%j is no address on a network", (address) => expect(isNetworkAddress(address)).toBe(false));

test("a password is hidden in an address that lacks its scheme, too", () => {
  expect(withoutCredentials("ada:s3cr3t@github.com/acme/shop")).toBe("…@github.com/acme/shop");
});

const TOKEN = "0123456789abcdef";

function tokensIn(content) {
  const repo = Repo.create({});
  repo.write("tokens", content);
  return new Tokens(`${repo.root}/tokens`);
}

test("a file of tokens may have a BOM, CRLF, comments, commas and blank lines", () => {
  const tokens = tokensIn(`\uFEFF# Shop\r\n\r\n  ${TOKEN}\tacme/shop, labs/* # until May\r\n`);
  expect([tokens.visibleTo(TOKEN), tokens.visibleTo("")]).toEqual([["acme/shop", "labs/*"], undefined]);
});

test.each([
  [TOKEN, "names no repository"],
  ["short acme/shop", "does not start with a token"],
  [`${TOKEN} acme*`, "has a word that is no repository's name"],
  [`${TOKEN} a\n${TOKEN} b`, "repeats a token"],
  [Buffer.from(`\uFEFF${TOKEN} a`, "utf16le"), "is not UTF-8"],
])("a faulty line of tokens is refused by its number: %#", (content, fault) => {
  expect(() => tokensIn(content)).toThrow(new RegExp(`^Line \\d of \\S+ ${fault}`));
});
