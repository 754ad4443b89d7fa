// Merges two new accounts, through a client whose types are generated from the OpenAPI document.
import { setTimeout as sleep } from "node:timers/promises";
import createClient from "openapi-fetch";
import type { components, paths } from "./onefold.js";

const onefold = createClient<paths>({
  baseUrl: process.env.ONEFOLD_URL ?? "http://127.0.0.1:8080",
  headers: { Authorization: `Bearer ${process.env.ONEFOLD_API_KEY}` },
});

async function ok<T>(call: Promise<{ data?: T; error?: components["schemas"]["Problem"] }>): Promise<T> {
  const { data, error } = await call;
  if (data === undefined) throw new Error(`${error?.code}: ${error?.detail}`);
  return data;
}

const named = (id: string) => ({ path: { id } });
const id = crypto.randomUUID();
const [source, target] = [`old/${id}`, `new/${id}`];

for (const [account, amount] of [[source, 100], [target, 20]] as const) {
  await ok(onefold.PUT("/v1/accounts/{id}", { params: named(account), body: {} }));
  await ok(onefold.POST("/v1/events", { body: { id: `welcome/${account}`, type: "points.granted", account_id: account, data: { amount } } }));
}

const params = named(id);
await ok(onefold.POST("/v1/merges", { body: { id, source, target } }));
for (const account_id of [source, target]) {
  // Your backend attests that it has just authenticated the account.
  const proof = { account_id, method: "attested", authenticated_at: new Date().toISOString() } as const;
  await ok(onefold.POST("/v1/merges/{id}/proofs", { params, body: proof }));
}

// Show the preview to the customer, and confirm what they saw.
const { preview_token } = await ok(onefold.GET("/v1/merges/{id}/preview", { params }));
let merge = await ok(onefold.POST("/v1/merges/{id}/confirm", { params, body: { preview_token } }));
while (merge.state === "reserved" || merge.state === "transferring") {
  await sleep(50);
  merge = await ok(onefold.GET("/v1/merges/{id}", { params }));
}

const account = await ok(onefold.GET("/v1/accounts/{id}", { params: named(source) }));
const { balance } = await ok(onefold.GET("/v1/accounts/{id}/points", { params: named(source) }));
console.log(`The merge is ${merge.state}. The old ID is ${account.state}, and sees ${balance} points.`);
