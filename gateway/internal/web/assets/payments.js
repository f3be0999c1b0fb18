// What the service knows of payments, and the requests that spend them.

import { call, idOf, pathOf, post, start } from "./api.js";
import { updateOrder } from "./orders.js";
import { withProof } from "./proof.js";

/**
 * @typedef {import("./orders.js").Order} Order
 *
 * @typedef {object} Purchase something that a payment was spent on
 * @property {string} order_id
 * @property {"starting" | "running" | "ready" | "failed" | "expired"} state
 * @property {number} items
 * @property {number} price
 * @property {string} [name]
 * @property {string} [kept_until]
 * @property {string} digest is that of its quote
 * @property {number} [failed] counts its items that failed or were cancelled
 *
 * @typedef {object} Payment
 * @property {string} signature
 * @property {number} amount
 * @property {string} paid_at
 * @property {number} credit the most that it can still buy
 * @property {boolean} refund_due
 * @property {number} refunded
 * @property {string} [refused] the code of its refusal, if it has never bought anything
 * @property {string[]} [memos]
 * @property {Purchase[]} orders
 * @property {string} [spend_by] is set until it has been presented
 *
 * @typedef {object} Books
 * @property {Payment[]} payments
 * @property {boolean} complete the chain holds no other transfer for these orders, up to block_height
 * @property {number} block_height
 * @property {boolean} selling
 */

// An order has at most two secrets, and the service takes 50.
const ordersPerQuestion = 25;

/** @param {any} body */
const listsPayments = (body) => Array.isArray(body.payments);

/** @param {Order} order */
export const secretOf = (order) => order.creditSecret ?? order.quote.x402.secret;

/**
 * @param {Order[]} orders
 * @param {{beyond?: Payment[], signal?: AbortSignal}} [options] with `beyond`, the service waits a while for another
 * @returns {Promise<Books>}
 */
export async function lookUp(orders, { beyond, signal } = {}) {
  const some = orders.slice(0, ordersPerQuestion);
  const question = {
    secrets: [...new Set(some.flatMap((order) => [order.quote.x402.secret, secretOf(order)]))],
    signatures: [...some, ...(beyond ?? [])].flatMap(({ signature }) => signature ?? []),
    wait: beyond !== undefined,
  };
  /** @type {Books} */
  const books = await withProof((headers) => post("checkout/payments", listsPayments, question, { headers, signal }));
  if (some.length === orders.length) return books;
  const rest = await lookUp(orders.slice(ordersPerQuestion), { signal });
  return { ...books, payments: joined(books.payments, rest.payments), complete: books.complete && rest.complete };
}

/** @param {...Payment[]} lists */
export const joined = (...lists) => [...new Map(lists.flat().map((payment) => [payment.signature, payment])).values()];

/**
 * Returns the payments of the wallet that has been proved. A transfer that was never presented is only on the chain.
 * @returns {Promise<{payments: Payment[], complete: boolean}>}
 */
export async function paymentsOfWallet() {
  /** @param {string} path */
  const list = (path) => withProof((headers) => call(path, listsPayments, { headers }));
  const unspent = await list("checkout/unspent").catch(() => ({ payments: [], complete: false }));
  const presented = await list("payments");
  return { payments: joined(unspent.payments, presented.payments), complete: unspent.complete };
}

/**
 * Presents an order's payment. That starts whatever of the order is not running or done, so it can be repeated.
 * @param {Order} order
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>} the path of its report or batch
 */
export async function spend(order, signal) {
  const { signature = "", creditSecret } = order;
  const payment = { "X-Payment": signature, "X-Payment-Secret": secretOf(order) };
  const path = await withProof((headers) => start(order.sources, "pro", { ...payment, ...headers }, signal));
  const accepted = { signature, creditSecret, path, sendingUntil: undefined };
  await updateOrder(order, (stored) => (stored.path !== path || stored.signature !== signature) && accepted);
  return path;
}

/**
 * Returns the path of a fresh link to a purchase, and starts nothing.
 * @param {Payment} payment
 * @param {Purchase} purchase
 * @param {string} [secret] without which it takes a proof
 */
export async function linkTo({ signature }, { order_id: id }, secret) {
  const path = `payments/${signature}/orders/${id}/link`;
  /** @type {Record<string, string>} */
  const unlocking = secret ? { "X-Payment-Secret": secret } : {};
  const { url } = await withProof((headers) =>
    call(path, (body) => body.url, { method: "POST", headers: { ...unlocking, ...headers } }),
  );
  return pathOf(idOf(url));
}
