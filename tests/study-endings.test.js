// How a study ends: what is said, what is kept, and the way back to the recruiter.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { openArcade, until } from "./support/arcade.js";
import { assertAccessible } from "./support/axe.js";
import { CONSENT, REMARKS, agree, build, bytesIn, press, protocol, serve, tick, writeBeside } from "./support/study.js";

const arcade = await openArcade();
after(() => arcade.close());

writeBeside("check.csv", "id,text,scale,expected\nc,Pick 1 or 3,1 to 3,1|3");
const READ = { kind: "instructions", text: "Read." };
const CHECKED = { design: { screen_out_after: 1 }, step: [CONSENT, { kind: "questionnaire", instrument: "check.csv" }, READ] };
const people = async (server) => (await server.ask("participants")).participants;

async function withdraw(visitor) {
  await visitor.click("[data-action=withdraw]");
  await visitor.reach("withdrawn");
}

test("with downloads blocked a log stays in reach, can be copied as text, and goes when its owner says so", async () => {
  const study = build(arcade, "blocked", { step: [CONSENT, REMARKS] });
  const before = () => (HTMLAnchorElement.prototype.click = () => {});
  const visitor = await arcade.visit(study, { before });
  await agree(visitor);
  await visitor.page.type("textarea", "Keep me");
  await press(visitor);
  await press(visitor, "download");
  await visitor.go(`${study}?again`);
  assert.match(await visitor.text(), /their log is still here/);
  await press(visitor, "someone-else");
  await agree(visitor);

  await visitor.go(`${study}?later`);
  await assertAccessible(visitor.page);
  await visitor.click("[data-action=same-person]:nth-child(2)");
  await visitor.click("[data-action=copy]");
  const { finish, pages } = JSON.parse(await visitor.page.$eval("#log-text", (field) => field.value));
  assert.deepEqual([finish, pages[1].answers[0].value], ["finished", "Keep me"]);
  await assertAccessible(visitor.page);
  const stored = Object.keys(await visitor.storage()).length;
  await press(visitor, "handed-in");
  assert.match(await visitor.text(), /removed from this browser[^]*C0DE/);
  assert.equal(Object.keys(await visitor.storage()).length, stored - 6);
  await visitor.leave();
});

test("an id is found in a mangled link, asked for where a redirect needs it, and never left empty", async () => {
  const recruitment = { finished: { redirect: "https://recruiter.invalid/credit?survey_code={sona}" } };
  const study = build(arcade, "ids", { recruitment, step: [CONSENT] });
  const finish = async (visitor) => {
    await agree(visitor);
    const { identifiers } = await visitor.download();
    return [identifiers.sona, await visitor.page.$$eval("a.primary", (links) => links.map((it) => it.search))];
  };
  const visitor = await arcade.visit(`${study}?wave=2?sona=31`);
  assert.deepEqual(await finish(visitor), ["31", ["?survey_code=31"]]);
  await visitor.go(`${study}?page=1&game=maze&from=poster&amp;sona=32`);
  assert.deepEqual(await finish(visitor), ["32", ["?survey_code=32"]]);

  await visitor.go(`${study}?id=33`);
  await assertAccessible(visitor.page);
  await press(visitor);
  await visitor.page.type("input", " 33 ");
  await visitor.click("[data-action=continue]");
  await visitor.reach("consent");
  assert.deepEqual(await finish(visitor), ["33", ["?survey_code=33"]]);

  await visitor.go(study);
  await press(visitor, "no-id");
  assert.deepEqual(await finish(visitor), [undefined, []]);
  assert.match(await visitor.text(), /Ask the researcher/);
  await visitor.leave();
});

test("someone else gets the study that is served now, and the old study's log stays out of it", async () => {
  const old = await serve(protocol("old", { title: "The old one", step: [CONSENT, READ, READ] }));
  const visitor = await arcade.visit(old.address);
  await agree(visitor);
  await until("the hold", () => visitor.page.evaluate(async () => navigator.serviceWorker.controller && Boolean(await caches.match("held"))));
  await old.stop();
  const fresh = await serve(protocol("new", { title: "The new one", step: [CONSENT, READ] }), { bind: old.bind });
  await visitor.reload();
  await press(visitor);
  await visitor.page.goto("about:blank");
  await visitor.go(old.address);
  await visitor.click("[data-action=someone-else]");
  await visitor.reach("consent");
  assert.match(await visitor.text(), /The new one/);
  await agree(visitor);
  await press(visitor);
  await visitor.reach("finished");
  assert.deepEqual([(await fresh.ask("logs")).logs.map((log) => log.protocol.name), (await people(fresh)).length], [["new"], 1]);
  await visitor.leave();
  await fresh.stop();
});

test("whoever agrees to a protocol that has since been edited is asked again", async () => {
  const old = await serve(protocol("edited", { step: [CONSENT, READ] }));
  const visitor = await arcade.visit(`${old.address}?sona=41`);
  await old.stop();
  const edited = await serve(protocol("edited", { step: [{ ...CONSENT, text: "New terms." }, READ] }), { bind: old.bind });
  await visitor.click("[data-action=agree]");
  await until("the new consent", () => visitor.text().then((text) => /New terms[^]*just been updated/.test(text), () => false));
  assert.deepEqual([await people(edited), await visitor.storage()], [[], {}]);
  await visitor.leave();
  await edited.stop();
});

test("withdrawing in a second browser takes the first one's log from the server, and from that browser", async () => {
  const server = await serve(protocol("two", { recruitment: { declined: { code: "N0" } }, step: [CONSENT, READ, READ] }));
  const first = await arcade.visit(`${server.address}?sona=secret-41`);
  await agree(first);
  const second = await arcade.visit(`${server.address}?sona=secret-41`);
  await agree(second);
  await withdraw(second);
  assert.match(await second.text(), /have been deleted[^]*N0/);
  await first.page.bringToFront();
  await first.click("[data-action=continue]");
  await first.reach("withdrawn");
  assert.deepEqual([await people(server), await first.storage(), bytesIn(server.data).includes("secret-41")], [[], {}, false]);
  await Promise.all([first.leave(), second.leave(), server.stop()]);
});

for (const route of ["server", "file"]) {
  test(`by ${route}, failing a check and withdrawing gives no second try, and every ending says what to do`, async () => {
    const server = route === "server" && (await serve(protocol("retake", CHECKED)));
    const link = `${server ? server.address : build(arcade, "retake", CHECKED)}?sona=41`;
    const visitor = await arcade.visit(link);
    await agree(visitor);
    await tick(visitor);
    await visitor.reach("finished");
    assert.match(await visitor.text(), /ends here[^]*go back there now/);
    if (!server) await visitor.download();
    await withdraw(visitor);
    const said = await visitor.text();
    assert.match(said, server ? /have been deleted[^]*scrambled[^]*go back there now/ : /ask them to delete that[^]*scrambled/);
    await visitor.reload();
    assert.equal(await visitor.text(), said);
    await visitor.go(`${link}&again`);
    if (server) await agree(visitor);
    assert.match(await visitor.text(), server ? /already taken part[^]*go back there now/ : /scrambled/);
    assert.doesNotMatch(await visitor.text(), /C0DE/);
    await Promise.all([visitor.leave(), server && server.stop()]);
  });
}

test("a delivered run leaves the browser, yet its code is shown again here and in another browser", async () => {
  const server = await serve(protocol("shared", { step: [CONSENT, REMARKS, { kind: "debrief", text: "That was why." }] }));
  const visitor = await arcade.visit(`${server.address}?sona=41`);
  await agree(visitor);
  await press(visitor);
  await until("empty storage", async () => Object.keys(await visitor.storage()).length === 0);
  await visitor.reload();
  assert.match(await visitor.text(), /That was why/);
  await press(visitor);
  assert.match(await visitor.text(), /has arrived[^]*C0DE/);

  const elsewhere = await arcade.visit(`${server.address}?sona=41`);
  await agree(elsewhere);
  assert.match(await elsewhere.text(), /already taken part[^]*C0DE/);
  await elsewhere.leave();
  await withdraw(visitor);
  assert.deepEqual(await people(server), []);
  await Promise.all([visitor.leave(), server.stop()]);
});

test("a log that the researcher deletes stays deleted, and its participant is told and still gets the code", async () => {
  const server = await serve(protocol("active", { step: [CONSENT, READ, READ] }));
  const visitor = await arcade.visit(`${server.address}?sona=41`);
  await agree(visitor);
  await until("the log", async () => (await people(server))[0].entries > 0);
  await server.ask("logs/1", "DELETE");
  await press(visitor);
  await visitor.reload();
  await press(visitor);
  await visitor.reach("finished");
  assert.match(await visitor.text(), /researcher deleted your log[^]*C0DE/);
  assert.deepEqual([await people(server), await visitor.storage()], [[], {}]);
  await Promise.all([visitor.leave(), server.stop()]);
});

test("declining after a joining whose answer was lost removes the id, even after a reload", async () => {
  const server = await serve(protocol("unanswered", { step: [CONSENT, READ] }));
  const before = () => {
    const send = fetch;
    window.fetch = (address, ...rest) => send(address, ...rest).then((reply) => (address === "api/join" ? Promise.reject(new TypeError()) : reply));
  };
  const visitor = await arcade.visit(`${server.address}?sona=secret-41`, { before });
  await agree(visitor);
  assert.equal((await people(server)).length, 1);
  await visitor.reload();
  await press(visitor, "decline");
  await visitor.reach("declined");
  assert.deepEqual([await people(server), await visitor.storage(), bytesIn(server.data).includes("secret-41")], [[], {}, false]);
  await Promise.all([visitor.leave(), server.stop()]);
});

test("someone who finished, comes back and declines is told that their earlier log stays", async () => {
  const server = await serve(protocol("declined-later", { step: [CONSENT, REMARKS] }));
  const visitor = await arcade.visit(`${server.address}?participant=cy`);
  await agree(visitor);
  await visitor.page.type("textarea", "Fine");
  await press(visitor);
  await visitor.reach("finished");
  const again = await arcade.visit(`${server.address}?participant=cy`);
  await press(again, "decline");
  assert.match(await again.text(), /If you took part before, the researcher still has that log/);
  await Promise.all([visitor.leave(), again.leave(), server.stop()]);
});
