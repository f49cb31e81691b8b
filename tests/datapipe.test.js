// A static study against a mock of DataPipe's contract.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openArcade, sleep, until } from "./support/arcade.js";
import { assertFits } from "./support/schema.js";
import { CONDITIONS, CONSENT, agree, build, mockDataPipe, press } from "./support/study.js";

const arcade = await openArcade();
after(() => arcade.close());

/** A participant who has got to the end of a study that only has a page to read. */
async function finish(context, name, faults, before) {
  const mock = Object.assign(await mockDataPipe(), { faults });
  context.after(mock.close);
  const recruitment = { finished: { code: "C0DE", redirect: `${mock.address}/done?cc={code}&who={PROLIFIC_PID}` } };
  const step = [CONSENT, { kind: "instructions", text: "Read." }];
  const visitor = await arcade.visit(`${build(arcade, name, { step, recruitment, datapipe: mock.setting })}?PROLIFIC_PID=a%26b`, { before });
  await agree(visitor);
  await press(visitor);
  return { mock, visitor, hasLeft: () => mock.visits.includes("/done?cc=C0DE&who=a%26b") };
}

test("the redirect waits ten seconds for a slow acknowledgement", async (context) => {
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  const { mock, visitor, hasLeft } = await finish(context, "slow", [promise]);
  await sleep(10_000);
  assert.deepEqual([await visitor.screen(), mock.visits], ["sending", []]);
  assert.doesNotMatch(await visitor.text(), /C0DE/);
  resolve("queue");
  await until("the redirect", hasLeft);
  assert.deepEqual([mock.uploads, [...mock.files.values()][0].finish], [1, "finished"]);
  await visitor.leave();
});

test("after a 500, a timeout and a lost reply, exactly one copy has arrived", async (context) => {
  const hurry = () => {
    const timeout = AbortSignal.timeout.bind(AbortSignal);
    AbortSignal.timeout = (milliseconds) => timeout(Math.min(milliseconds, 1500));
  };
  const { mock, visitor, hasLeft } = await finish(context, "flaky", [500, "hang", "lose"], hurry);
  await until("the redirect", hasLeft);
  assert.deepEqual([mock.uploads, mock.files.size], [4, 1]);
  await visitor.leave();
});

test("an upload error is tried again, and a metadata error means that the file was kept", async (context) => {
  const { mock, visitor, hasLeft } = await finish(context, "errors", ["UPLOAD_ERROR", "METADATA_ERROR"]);
  await until("the redirect", hasLeft);
  assert.deepEqual([mock.uploads, mock.files.size], [2, 1]);
  assertFits("study-log", [...mock.files.values()][0]);

  await visitor.go("errors/?PROLIFIC_PID=a%26b");
  assert.match(await visitor.text(), /has arrived[^]*C0DE/);
  assert.equal(Object.keys(await visitor.storage()).filter((key) => /:\d+$/.test(key)).length, 0);
  await visitor.leave();
});

test("in a frame the code stays, with a button that takes the whole window", async (context) => {
  const mock = await mockDataPipe();
  context.after(mock.close);
  const recruitment = { finished: { code: "C0DE", redirect: `${mock.address}/done?cc={code}` } };
  const study = build(arcade, "framed", { step: [CONSENT], recruitment, datapipe: mock.setting });
  writeFileSync(join(arcade.site, "framing.html"), `<body data-screen="host"><iframe src="${study}" width="600" height="440"></iframe>`);
  const visitor = await arcade.visit("framing.html");
  const frame = await (await visitor.page.$("iframe")).contentFrame();
  await (await frame.waitForSelector("[data-action=agree]")).click();
  await frame.waitForSelector("[data-screen=finished]");
  await sleep(1200);
  assert.deepEqual([await frame.$eval(".code", (code) => code.textContent), mock.visits], ["C0DE", []]);
  await frame.click("a.primary");
  await until("the recruiter's page", () => visitor.page.url().endsWith("/done?cc=C0DE"));
  await visitor.leave();
});

test("a final refusal is not sent again, and offers the file with the code", async (context) => {
  const { mock, visitor } = await finish(context, "refused", [400]);
  await visitor.reach("not-sent");
  assert.match(await visitor.text(), /SESSION_LIMIT_REACHED[^]*C0DE/);
  assert.equal((await visitor.download()).finish, "finished");
  await sleep(700);
  assert.deepEqual([mock.uploads, mock.visits], [1, []]);
  await visitor.leave();
});

test("the condition is asked for once, and kept across a reload", async (context) => {
  const mock = Object.assign(await mockDataPipe(), { conditions: 1 });
  context.after(mock.close);
  const fields = { design: { subjects: "between" }, condition: CONDITIONS, step: [CONSENT, { kind: "block", rounds: 1 }], datapipe: mock.setting };
  const visitor = await arcade.visit(build(arcade, "placed", fields));
  await agree(visitor);
  await visitor.reload();
  await press(visitor);
  await visitor.pause();
  const { by, conditions } = (await visitor.download()).assignment;
  assert.deepEqual([by, conditions, mock.conditions], ["datapipe", ["by-elo"], 2]);
  await visitor.leave();
});
