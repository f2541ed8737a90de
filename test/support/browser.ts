import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { PATIENCE } from "./web.js";

export const BROWSER = ["chromium", "google-chrome", "chromium-browser"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

let launched: Promise<Browser> | undefined;
afterAll(async () => (await launched)?.close());

/** Opens a page. The test fails if the page throws or its security policy blocks anything. */
export async function open(url, options = {}) {
  launched ??= chromium.launch({ executablePath: BROWSER });
  const context = await (await launched).newContext({ reducedMotion: "reduce", ...options });
  const page = await context.newPage();
  const [faults, requests] = [[], []];
  page.setDefaultTimeout(PATIENCE.timeout);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()),
  );
  page.on("request", (request) => requests.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  const shows = (selector) =>
    expect.poll(async () => (await page.locator(selector).allInnerTexts()).join("\n"), PATIENCE);
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  const visit = (name) => page.getByRole("navigation", { name: "Screens" }).getByText(name).click();
  return { page, requests, shows, press, visit };
}

export async function ask(page, question) {
  await page.getByLabel("Question").fill(question);
  await page.keyboard.press("Enter");
}
