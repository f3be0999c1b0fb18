/// A constant-product exchange with staking, vesting and a marketplace, written as production code is.
module dex::exchange;

use dex::config::{Self, GlobalConfig};
use std::u64;
use sui::balance::{Self, Balance, Supply};
use sui::clock::Clock;
use sui::coin::{Self, Coin};
use sui::dynamic_field as df;
use sui::dynamic_object_field as dof;
use sui::event;
use sui::sui::SUI;
use sui::table::{Self, Table};

const BPS: u64 = 10_000;
const WEEK_MS: u64 = 604_800_000;
const SCALE: u128 = 1_000_000_000_000;

public struct LP<phantom A, phantom B> has drop {}
public struct AdminCap has key, store { id: UID }
public struct PoolOwnerCap has key, store { id: UID, pool_id: ID }
public struct Pool<phantom A, phantom B> has key {
    id: UID,
    a: Balance<A>,
    b: Balance<B>,
    supply: Supply<LP<A, B>>,
    fee_bps: u64,
    last_price: u128,
    paused: bool,
    lending: bool,
}
public struct FlashReceipt<phantom A, phantom B> { pool_id: ID, owed: u64 }
public struct Farm<phantom S> has key {
    id: UID,
    staked: Balance<S>,
    rewards: Balance<SUI>,
    reward_rate: u64,
    per_share: u128,
    updated_ms: u64,
    referrers: Table<address, address>,
}
public struct Position has key, store { id: UID, farm_id: ID, amount: u64, debt: u128 }
public struct Vesting has key { id: UID, beneficiary: address, funds: Balance<SUI>, unlock_ms: u64 }
public struct Market has key { id: UID, proceeds: Table<address, Coin<SUI>> }
public struct Listing has key, store { id: UID, price: u64, seller: address }
public struct Auction has key { id: UID, bid: Balance<SUI>, bidder: address, owner: address, price: u64, end_ms: u64 }
public struct SwapResult has copy, drop { amount_in: u64, amount_out: u64 }
public struct Swapped has copy, drop { pool_id: ID, sender: address, amount_out: u64 }

fun init(ctx: &mut TxContext) {
    transfer::transfer(AdminCap { id: object::new(ctx) }, ctx.sender());
    transfer::share_object(Market { id: object::new(ctx), proceeds: table::new(ctx) });
}

public fun create_pool<A, B>(config: &GlobalConfig, fee_bps: u64, ctx: &mut TxContext): PoolOwnerCap {
    assert!(fee_bps <= 1_000);
    config::assert_version(config);
    let pool = Pool<A, B> {
        id: object::new(ctx),
        a: balance::zero(),
        b: balance::zero(),
        supply: balance::create_supply(LP {}),
        fee_bps,
        last_price: 0,
        paused: false,
        lending: false,
    };
    let cap = PoolOwnerCap { id: object::new(ctx), pool_id: object::id(&pool) };
    transfer::share_object(pool);
    cap
}

public fun set_fee<A, B>(pool: &mut Pool<A, B>, cap: &PoolOwnerCap, fee_bps: u64) {
    assert!(cap.pool_id == object::id(pool));
    assert!(fee_bps <= 1_000);
    pool.fee_bps = fee_bps;
}

public fun set_paused<A, B>(config: &GlobalConfig, pool: &mut Pool<A, B>, paused: bool, ctx: &TxContext) {
    config::check_manager_role(config, ctx.sender());
    pool.paused = paused;
}

public fun add_liquidity<A, B>(pool: &mut Pool<A, B>, a: Coin<A>, b: Coin<B>, ctx: &mut TxContext): Coin<LP<A, B>> {
    assert!(!pool.lending);
    let shares = u64::min(a.value(), b.value());
    pool.a.join(a.into_balance());
    pool.b.join(b.into_balance());
    pool.supply.increase_supply(shares).into_coin(ctx)
}

public fun remove_liquidity<A, B>(pool: &mut Pool<A, B>, lp: Coin<LP<A, B>>, ctx: &mut TxContext): (Coin<A>, Coin<B>) {
    assert!(!pool.lending);
    let (shares, total) = (lp.value(), pool.supply.supply_value());
    let (a, b) = (mul_div(pool.a.value(), shares, total), mul_div(pool.b.value(), shares, total));
    pool.supply.decrease_supply(lp.into_balance());
    (pool.a.split(a).into_coin(ctx), pool.b.split(b).into_coin(ctx))
}

public fun swap<A, B>(pool: &mut Pool<A, B>, input: Coin<A>, least: u64, ctx: &mut TxContext): (Coin<B>, SwapResult) {
    assert!(!pool.paused && !pool.lending);
    let amount_in = input.value();
    let net = amount_in - (amount_in * pool.fee_bps).divide_and_round_up(BPS);
    let amount_out = mul_div(pool.b.value(), net, pool.a.value() + net);
    assert!(amount_out >= least);
    pool.a.join(input.into_balance());
    pool.last_price = ((amount_out as u128) << 64) / (amount_in as u128);
    event::emit(Swapped { pool_id: object::id(pool), sender: ctx.sender(), amount_out });
    (coin::take(&mut pool.b, amount_out, ctx), SwapResult { amount_in, amount_out })
}

public fun flash_borrow<A, B>(pool: &mut Pool<A, B>, amount: u64): (Balance<A>, FlashReceipt<A, B>) {
    assert!(!pool.lending);
    pool.lending = true;
    (pool.a.split(amount), FlashReceipt { pool_id: object::id(pool), owed: amount + 1 })
}

public fun flash_repay<A, B>(pool: &mut Pool<A, B>, funds: Balance<A>, receipt: FlashReceipt<A, B>) {
    let FlashReceipt { pool_id, owed } = receipt;
    assert!(pool_id == object::id(pool) && funds.value() == owed);
    pool.a.join(funds);
    pool.lending = false;
}

public fun create_farm<S>(_: &AdminCap, reward_rate: u64, ctx: &mut TxContext) {
    transfer::share_object(Farm<S> {
        id: object::new(ctx),
        staked: balance::zero(),
        rewards: balance::zero(),
        reward_rate,
        per_share: 0,
        updated_ms: 0,
        referrers: table::new(ctx),
    })
}

public fun accrue<S>(farm: &mut Farm<S>, clock: &Clock) {
    let now = clock.timestamp_ms();
    let earned = ((now - farm.updated_ms) * farm.reward_rate) as u128;
    farm.per_share = farm.per_share + earned * SCALE / (farm.staked.value() as u128);
    farm.updated_ms = now / WEEK_MS * WEEK_MS;
}

public fun stake<S>(farm: &mut Farm<S>, coin: Coin<S>, clock: &Clock, ctx: &mut TxContext): Position {
    farm.accrue(clock);
    let amount = coin.value();
    farm.staked.join(coin.into_balance());
    Position { id: object::new(ctx), farm_id: object::id(farm), amount, debt: farm.per_share }
}

public fun harvest<S>(farm: &mut Farm<S>, position: &mut Position, clock: &Clock, ctx: &mut TxContext): Coin<SUI> {
    assert_member(farm, position);
    farm.accrue(clock);
    let due = (farm.per_share - position.debt) * (position.amount as u128) / SCALE;
    position.debt = farm.per_share;
    farm.rewards.split(due as u64).into_coin(ctx)
}

public fun unstake<S>(farm: &mut Farm<S>, position: Position, ctx: &mut TxContext): Coin<S> {
    assert_member(farm, &position);
    let Position { id, amount, .. } = position;
    id.delete();
    farm.staked.split(amount).into_coin(ctx)
}

public fun set_referrer<S>(farm: &mut Farm<S>, referrer: address, ctx: &TxContext) {
    farm.referrers.add(ctx.sender(), referrer)
}

public fun vest(funds: Coin<SUI>, beneficiary: address, unlock_ms: u64, ctx: &mut TxContext) {
    transfer::share_object(Vesting { id: object::new(ctx), beneficiary, funds: funds.into_balance(), unlock_ms })
}

public fun release(vesting: Vesting, clock: &Clock, ctx: &mut TxContext) {
    let Vesting { id, beneficiary, funds, unlock_ms } = vesting;
    assert!(clock.timestamp_ms() >= unlock_ms);
    id.delete();
    transfer::public_transfer(funds.into_coin(ctx), beneficiary)
}

public fun list<T: key + store>(market: &mut Market, item: T, price: u64, ctx: &mut TxContext) {
    let (item_id, mut listing) = (object::id(&item), Listing { id: object::new(ctx), price, seller: ctx.sender() });
    dof::add(&mut listing.id, true, item);
    dof::add(&mut market.id, item_id, listing);
}

public fun delist<T: key + store>(market: &mut Market, item_id: ID, ctx: &TxContext): T {
    let Listing { mut id, seller, .. } = dof::remove(&mut market.id, item_id);
    assert!(seller == ctx.sender());
    let item = dof::remove(&mut id, true);
    id.delete();
    item
}

public fun take_proceeds(market: &mut Market, ctx: &TxContext): Coin<SUI> { market.proceeds.remove(ctx.sender()) }

public fun take_credit(market: &mut Market, ctx: &TxContext): Balance<SUI> { df::remove(&mut market.id, ctx.sender()) }

public fun start(auction: Auction) { transfer::share_object(auction) }

public fun bid(auction: &mut Auction, payment: Coin<SUI>, ctx: &mut TxContext) {
    assert!(payment.value() > auction.price);
    transfer::public_transfer(auction.bid.withdraw_all().into_coin(ctx), auction.bidder);
    auction.price = payment.value();
    auction.bidder = ctx.sender();
    auction.bid.join(payment.into_balance());
}

public fun close(auction: &mut Auction, clock: &Clock, ctx: &mut TxContext) {
    assert!(clock.timestamp_ms() > auction.end_ms);
    transfer::public_transfer(auction.bid.withdraw_all().into_coin(ctx), auction.owner);
    auction.owner = auction.bidder;
    auction.price = 0;
}

fun assert_member<S>(farm: &Farm<S>, position: &Position) { assert!(position.farm_id == farm.id.to_inner()) }

fun mul_div(a: u64, b: u64, c: u64): u64 { ((a as u128) * (b as u128) / (c as u128)) as u64 }
