// Takes an order that has a payment to its report, or says what has become of it.

import { call, hasCode, Problem, quote, retrying, statusOf, untilReady, urlOf } from "./api.js";
import { showStage } from "./checkoutview.js";
import { dollars, messageOf } from "./dom.js";
import { createOrder, fragmentOf, isBatch, updateOrder } from "./orders.js";
import { linkTo, secretOf, spend } from "./payments.js";
import { prove } from "./proof.js";
import { inWalletsWords } from "./wallets.js";

/**
 * @typedef {import("./orders.js").Order} Order
 * @typedef {import("./standing.js").Standing} Standing
 * @typedef {import("./checkout.js").Entrance} Entrance
 * @typedef {import("./checkoutview.js").Action} Action
 * @typedef {Entrance & {signal: AbortSignal, resume: (order: Order, entrance?: Entrance) => void}} Run
 */

/**
 * Opening an order starts it only if it has never run. Running it again is the visitor's choice.
 * @param {Order} order
 * @param {Standing} standing
 * @param {Run} run
 */
export async function deliver(order, standing, run) {
  const { state, payment, purchase } = standing;
  if (payment && state !== "unconfirmed") await adopt(order, payment.signature);
  run.signal.throwIfAborted();
  if (state === "paid" || state === "unconfirmed" || run.again) return present(order, state, run);
  if (state === "ready" && run.repeated) return showBought(order, run);
  if (state === "ready" || state === "running") return open(order, await pathTo(order, standing), run);
  // Presenting the payment again would also run the failed items of a batch again.
  const isStarting = state === "starting" && !purchase?.failed;
  if (isStarting && !order.path) return present(order, state, run);
  // The page of a batch has the cause of each failure, and the button that runs them again.
  const hasPage = state === "unlisted" || isStarting || (isBatch(order) && !run.repeated);
  if (hasPage && (await isLive(order.path))) return open(order, order.path ?? "", run);
  if (state === "unlisted") return present(order, state, run);
  const ending = await endingOf(order, standing, run);
  run.signal.throwIfAborted();
  showStage(order, { ...ending, stopped: true });
}

/**
 * The transfer that the service has found counts, whatever was pasted.
 * @param {Order} order
 * @param {string} signature
 */
const adopt = (order, signature) =>
  updateOrder(order, (stored) => stored.signature !== signature && { signature, creditSecret: undefined });

/** @param {string | undefined} path */
const isLive = async (path) => path !== undefined && [200, 202].includes(await statusOf(path));

/**
 * A link lasts an hour, and the reports behind it a week.
 * @param {Order} order
 * @param {Standing} standing
 */
async function pathTo(order, { payment, purchase }) {
  if (!payment || !purchase || (await isLive(order.path))) return order.path ?? "";
  const path = await linkTo(payment, purchase, secretOf(order));
  await updateOrder(order, (stored) => stored.path !== path && { path, sendingUntil: undefined });
  return path;
}

/**
 * @param {Order} order
 * @param {string} path
 * @param {Run} run
 */
async function open(order, path, { signal, resume }) {
  /** @param {string} trouble */
  const show = (trouble) =>
    showStage(order, {
      title: "Paid. The audit is running",
      detail: trouble || "An AI review can take a few minutes. The report opens by itself.",
    });
  try {
    if (!isBatch(order)) await untilReady(path, show, signal);
  } catch (error) {
    if (error instanceof Problem && error.status === 404 && !signal.aborted) return resume(order);
    throw error;
  }
  signal.throwIfAborted();
  location.replace(urlOf(path));
}

/**
 * @param {Order} order
 * @param {Standing["state"]} state
 * @param {Run} run
 */
async function present(order, state, run) {
  /** @param {string} detail */
  const show = (detail) => showStage(order, { title: "Checking your payment", detail });
  show("This takes a few seconds.");
  let path;
  try {
    path = await retrying(() => spend(order, run.signal), {
      // The service has itself waited for the transfer before it says that there is none.
      attempts: (problem) => (hasCode(problem, "payment_not_found") ? 2 : 12),
      onRetry: show,
      signal: run.signal,
    });
  } catch (error) {
    run.signal.throwIfAborted();
    return showRefusal(order, state, error, run);
  }
  return open(order, path, run);
}

/**
 * @param {Order} order
 * @param {Standing["state"]} state
 * @param {unknown} error
 * @param {Run} run
 */
async function showRefusal(order, state, error, run) {
  const { resume } = run;
  const detail = messageOf(error);
  const isFinal = error instanceof Problem && error.status === 403 && !error.retryable;
  const retry = { id: "retry", label: "Try again", run: () => resume(order, { again: run.again }) };
  const change = { id: "change-signature", label: "Change the signature", run: () => resume(order, { doubted: true }) };
  const others = state === "unconfirmed" ? [change] : [orderAgain(order), spendElsewhere(order)];

  if (error instanceof Problem && error.wantsProof) {
    /** @param {import("./wallets.js").Wallet} wallet */
    const proveAndResume = (wallet) =>
      prove(wallet).then(retry.run, (error) => Promise.reject(inWalletsWords(wallet, error)));
    const title = "This transfer needs its wallet";
    return showStage(order, { title, detail, stopped: true, prove: proveAndResume, actions: others.slice(0, 1) });
  }
  if (state === "unconfirmed" && isFinal) {
    const { signature } = order;
    const none = { signature: undefined, creditSecret: undefined, sendingUntil: undefined };
    await updateOrder(order, (stored) => stored.signature === signature && !stored.path && none);
    return run.signal.aborted ? undefined : resume(order, { error: detail });
  }
  if (hasCode(error, "payment_not_found") && order.sendingUntil !== undefined) return resume(order, { doubted: true });
  showStage(order, {
    title: isFinal ? "The payment was refused" : "The audit has not started",
    detail: isFinal ? detail : `${detail} Do not pay again: trying again uses the same payment.`,
    stopped: true,
    actions: isFinal ? others : [retry, others[others.length - 1]],
  });
}

/**
 * @param {Order} order
 * @param {Run} run
 */
function showBought(order, { resume }) {
  showStage(order, {
    title: "You have already bought this audit",
    detail: "Its report is ready.",
    stopped: true,
    actions: [{ id: "open", label: "Open it", run: () => resume(order) }, orderAgain(order)],
  });
}

/**
 * @param {Order} order
 * @param {Standing} standing
 * @param {Run} run
 * @returns {Promise<{title: string, detail: string, actions: Action[]}>}
 */
async function endingOf(order, { state, payment }, { resume }) {
  const runAgain = { id: "retry", label: "Run it again", run: () => resume(order, { again: true }) };
  const anew = [orderAgain(order)];
  switch (state) {
    case "failed": {
      const detail = `${await causeOfFailure(order)} Do not pay again: your payment can run it again, or buy another.`;
      return { title: "The audit did not finish", detail, actions: [runAgain, spendElsewhere(order)] };
    }
    case "refundDue": {
      const detail =
        "The review failed too often to be tried again. The operator owes your money back, and is told so.";
      return { title: "A refund is due", detail, actions: anew };
    }
    case "refunded": {
      const detail = `The operator sent ${dollars(payment?.refunded ?? 0)} USDC back to the wallet that paid.`;
      return { title: "This order was refunded", detail, actions: anew };
    }
    case "spent":
      return {
        title: "The audit did not finish",
        detail: "Its payment has since bought another audit.",
        actions: anew,
      };
    case "starting":
      return { title: "The audit has not started", detail: "Your payment still covers it.", actions: [runAgain] };
    default:
      return { title: "This audit is no longer kept", detail: "Its report has been deleted.", actions: anew };
  }
}

/**
 * The cause is kept only as long as the link.
 * @param {Order} order
 */
async function causeOfFailure(order) {
  const unknown = "It failed, or was cancelled.";
  if (!order.path || isBatch(order)) return unknown;
  const error = await call(order.path, () => false).catch((error) => error);
  return error.status === 404 && !hasCode(error, "report_not_found") ? messageOf(error) : unknown;
}

/** @param {Order} order */
const supersede = (order) => updateOrder(order, (stored) => !stored.superseded && { superseded: true });

/**
 * @param {Order} order
 * @returns {Action}
 */
const orderAgain = (order) => ({
  id: "order-again",
  label: "Order it again",
  async run() {
    const terms = await quote(order.sources);
    await supersede(order);
    location.hash = fragmentOf((await createOrder(order.sources, terms)).order);
  },
});

/**
 * @param {Order} order
 * @returns {Action}
 */
const spendElsewhere = (order) => ({
  id: "spend-elsewhere",
  label: "Use the money for another scan",
  async run() {
    await supersede(order);
    location.hash = "";
  },
});
