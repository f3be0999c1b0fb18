// The home page's list of this browser's orders.

import { byId, confirmed, dateAndTime, dollars, element, messageOf, plain, say, whileBusy } from "./dom.js";
import { saveOrder } from "./orderfile.js";
import { fragmentOf, listOrders, nameOf, removeOrder } from "./orders.js";
import { lookUp } from "./payments.js";
import { describe, paymentsOf, standingOf } from "./standing.js";

/**
 * @typedef {import("./orders.js").Order} Order
 * @typedef {import("./payments.js").Books} Books
 */

const week = 7 * 24 * 3600 * 1000;
const closedStates = ["expired", "refunded", "spent"];

let latest = {};

/** @param {Order} order */
async function forget(order) {
  const consequence =
    "Its files and its key are deleted from this browser. If you have paid for it, only a saved copy of the order " +
    "or the wallet that paid can reach that payment and its reports.";
  if (!(await confirmed("Forget this order?", consequence, "Forget it"))) return;
  await removeOrder(order);
  byId("start-title").focus();
  showOrders();
}

/** @param {Order} order */
function rowOf(order) {
  const name = plain(nameOf(order.sources));
  const state = element("small", { className: "state" }, "Checking…");
  const facts = `$${dollars(order.quote.x402.amount)} · ${dateAndTime(order.createdAt)}`;
  const link = element("a", { className: "button", href: fragmentOf(order), ariaLabel: `Open ${name}` }, "Open");
  const save = element("button", { type: "button", className: "button save", ariaLabel: `Save ${name}` }, "Save");
  const remove = element("button", { type: "button", className: "remove", ariaLabel: `Forget ${name}` }, "×");
  save.onclick = () => saveOrder(order);
  remove.onclick = () => whileBusy(remove, "orders-error", () => forget(order));
  const about = element("div", {}, element("strong", {}, name), state, element("small", { className: "muted" }, facts));
  return { order, state, link, row: element("li", {}, about, link, save, remove) };
}

/**
 * @param {ReturnType<typeof rowOf>} shown
 * @param {Books} books
 */
async function showStanding({ order, state, link, row }, books) {
  const standing = standingOf(order, books);
  const promised = standing.state === "paid" ? standing.payment : undefined;
  const spare = paymentsOf(order, books).filter((payment) => payment !== promised);
  const credit = spare.reduce((sum, payment) => sum + payment.credit, 0);
  const isOver = closedStates.includes(standing.state) && credit === 0;
  if (isOver && Date.now() - order.createdAt > week) {
    row.remove();
    return removeOrder(order);
  }
  state.textContent = describe(standing) + (credit > 0 ? ` · $${dollars(credit)} is left for your next order` : "");
  link.classList.toggle("primary", ["paid", "unconfirmed", "failed"].includes(standing.state));
}

export async function showOrders() {
  const turn = (latest = {});
  const orders = await listOrders();
  if (turn !== latest) return;
  const rows = orders.map(rowOf);
  byId("order-list").replaceChildren(...rows.map(({ row }) => row));
  byId("orders").hidden = rows.length === 0;
  say("orders-error", "");
  if (rows.length === 0) return;
  try {
    const books = await lookUp(orders);
    if (turn !== latest) return;
    for (const row of rows) await showStanding(row, books);
    byId("orders").hidden = byId("order-list").children.length === 0;
  } catch (error) {
    if (turn !== latest) return;
    for (const { state } of rows) state.textContent = "State unknown";
    say("orders-error", messageOf(error));
  }
}
