// Where an order stands. The service's books decide; what this browser has stored only fills their gaps.

import { idOf } from "./api.js";
import { count, dateAndTime, dollars } from "./dom.js";
import { isBatch, nameOf } from "./orders.js";
import { secretOf } from "./payments.js";

/**
 * @typedef {import("./orders.js").Order} Order
 * @typedef {import("./payments.js").Books} Books
 * @typedef {import("./payments.js").Payment} Payment
 * @typedef {import("./payments.js").Purchase} Purchase
 *
 * @typedef {"unpaid" | "unknown" | "sending" | "unconfirmed" | "paid"} Before its payment is accepted
 * @typedef {Purchase["state"] | "refundDue" | "refunded" | "spent" | "unlisted"} After
 * @typedef {{state: Before | After, payment?: Payment, purchase?: Purchase}} Standing
 *
 * @typedef {{payment: Payment, secret?: string, origin: string}} Credit
 */

/** Of two payments for one order, the one that has most to show for it counts. */
const bestFirst = ["ready", "running", "starting", "failed", "expired"];

/**
 * @param {Payment} payment
 * @param {Order} order
 */
const hasMemoOf = (payment, order) => payment.memos?.includes(order.quote.x402.memo) ?? false;

/**
 * @param {Order} order
 * @param {Books} books
 */
export const paymentsOf = (order, books) =>
  books.payments.filter((payment) => payment.signature === order.signature || hasMemoOf(payment, order));

/**
 * The quotes of the first release have no digest.
 * @param {Purchase} purchase
 * @param {Order} order
 */
const isPurchaseOf = (purchase, order) =>
  order.quote.digest ? purchase.digest === order.quote.digest : purchase.order_id === idOf(order.path ?? "");

/** @param {Payment} payment */
const refundState = ({ refunded, refund_due: due }) => (refunded ? "refunded" : due ? "refundDue" : undefined);

/**
 * @param {Payment} payment
 * @param {Order} order
 */
function covers(payment, order) {
  const needsMemo = isBatch(order) && payment.memos?.length === 0;
  return payment.credit >= order.quote.x402.amount && !needsMemo;
}

/**
 * @param {Order} order
 * @param {Books} books
 * @returns {Standing}
 */
export function standingOf(order, books) {
  const own = paymentsOf(order, books);
  const [bought] = own
    .flatMap((payment) => payment.orders.map((purchase) => ({ payment, purchase })))
    .filter(({ purchase }) => isPurchaseOf(purchase, order))
    .sort((a, b) => bestFirst.indexOf(a.purchase.state) - bestFirst.indexOf(b.purchase.state));
  if (bought) {
    const { state } = bought.purchase;
    return { ...bought, state: (state === "failed" && refundState(bought.payment)) || state };
  }
  const named = own.find(({ signature }) => signature === order.signature);
  if (order.path) {
    // The ledger drops a failed purchase once its money has bought another.
    if (!named) return { state: "unlisted" };
    return { payment: named, state: covers(named, order) ? "failed" : (refundState(named) ?? "spent") };
  }
  const usable = own.find((payment) => covers(payment, order));
  if (usable) return { state: "paid", payment: usable };
  // With no digest to go by, only presenting the payment again can tell what it has bought.
  const mayHaveBought = !order.quote.digest && own.find(({ orders }) => orders.length > 0);
  if (mayHaveBought) return { state: "paid", payment: mayHaveBought };
  return { state: stateWithNoPayment(order, books, named), payment: own.at(-1) };
}

/**
 * @param {Order} order
 * @param {Books} books
 * @param {Payment | undefined} named the transfer whose signature the order holds
 * @returns {Before}
 */
function stateWithNoPayment({ signature, sendingUntil }, { complete, block_height: height }, named) {
  const isJudged = named !== undefined && !named.spend_by;
  if (sendingUntil !== undefined && !isJudged) {
    if (complete) return height > sendingUntil ? "unpaid" : "sending";
    return signature ? "unconfirmed" : "sending";
  }
  if (signature && !isJudged) return "unconfirmed";
  return complete ? "unpaid" : "unknown";
}

/**
 * Says why a transfer that was made for an order does not pay for it.
 * @param {Payment} payment
 * @param {Order} order
 */
export function whyUseless(payment, order) {
  const lacking = order.quote.x402.amount - payment.amount;
  const transfer = `A transfer of ${dollars(payment.amount)} USDC arrived for this order`;
  if (payment.refunded) return `${transfer}, and has been refunded.`;
  if (lacking > 0) return `${transfer}, which is ${dollars(lacking)} short. Pay the whole price in one transfer.`;
  if (payment.orders.length > 0) return `${transfer}, and has bought another audit.`;
  return `${transfer}, and cannot be used for it. Ask the operator for a refund.`;
}

/**
 * Returns the money of other orders that would pay for this one: what failed audits released, and second transfers.
 * @param {Order} order
 * @param {Order[]} others
 * @param {Books} books
 * @returns {Credit[]}
 */
export function creditsFor(order, others, books) {
  const waiting = others.filter(({ superseded }) => !superseded).map((other) => standingOf(other, books));
  const isPromised = (/** @type {Payment} */ payment) =>
    waiting.some((standing) => standing.state === "paid" && standing.payment === payment);
  return books.payments
    .filter((payment) => covers(payment, order) && !isPromised(payment))
    .map((payment) => {
      const quoted = others.find((other) => hasMemoOf(payment, other));
      const spender = others.find((other) => other.signature === payment.signature);
      const secret = quoted?.quote.x402.secret ?? (spender && secretOf(spender));
      const from = spender ?? quoted;
      return { payment, secret, origin: from ? nameOf(from.sources) : dateAndTime(payment.paid_at) };
    });
}

/** @type {Record<Standing["state"], string>} */
const stateWords = {
  unpaid: "Waiting for payment",
  unknown: "The chain cannot be checked for its payment right now",
  sending: "Payment under way",
  unconfirmed: "Payment not confirmed",
  paid: "Paid, not started",
  starting: "Paid, starting",
  running: "Paid, running",
  ready: "Finished",
  failed: "Did not finish",
  expired: "No longer kept",
  refundDue: "Failed, and a refund is due",
  refunded: "Refunded",
  spent: "Did not finish, and its money bought another audit",
  unlisted: "Paid",
};

/**
 * Returns a state in a few words, with its deadline.
 * @param {Standing} standing
 */
export function describe({ state, payment, purchase }) {
  const facts = [stateWords[state]];
  if (state === "paid" && payment?.spend_by) facts.push(`start it by ${dateAndTime(payment.spend_by)}`);
  if (state === "ready" && purchase?.failed) facts.push(`${count(purchase.failed, "contract")} cancelled or failed`);
  if (state === "ready" && purchase?.kept_until) facts.push(`kept until ${dateAndTime(purchase.kept_until)}`);
  return facts.join(" · ");
}
