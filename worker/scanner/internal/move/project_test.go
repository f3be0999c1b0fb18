package move_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/shared/source"
	"github.com/assay/assay/worker/scanner/internal/move"
	"github.com/assay/assay/worker/scanner/internal/ruletest"
)

func TestProjects(t *testing.T) { ruletest.Projects(t, move.Frontend, "testdata") }

// Each body either keeps its write for the administrator on every path, or does not.
func TestAGuardMustHoldOnEveryPath(t *testing.T) {
	const program = `module a::m;
		public struct P has key { id: UID, admin: address, keeper: address, fee: u64 }
		fun share(p: P) { transfer::share_object(p) }
		fun is_admin(p: &P, ctx: &TxContext): bool { p.admin == ctx.sender() }
		fun check(p: &P, skip: bool, ctx: &TxContext) { if (skip) return; assert!(is_admin(p, ctx)) }
		public fun f(p: &mut P, n: u64, ctx: &TxContext) { BODY }`
	for body, isGuarded := range map[string]bool{
		"assert!(is_admin(p, ctx)); p.fee = n":                                              true,
		"p.fee = n; assert!(is_admin(p, ctx))":                                              true,
		"if (is_admin(p, ctx)) p.fee = n":                                                   true,
		"if (!is_admin(p, ctx)) return; p.fee = n":                                          true,
		"assert!(is_admin(p, ctx) && n > 0); p.fee = n":                                     true,
		"assert!(is_admin(p, ctx) || p.keeper == ctx.sender()); p.fee = n":                  true,
		"if (n > 0) check(p, false, ctx) else assert!(p.keeper == ctx.sender()); p.fee = n": true,
		"check(p, false, ctx); p.fee = n":                                                   true,
		"check(p, true, ctx); p.fee = n":                                                    false,
		"check(p, n > 0, ctx); p.fee = n":                                                   false,
		"assert!(is_admin(p, ctx) || n > 0); p.fee = n":                                     false,
		"assert!(!(is_admin(p, ctx) && n > 0)); p.fee = n":                                  false,
		"if (n > 0) assert!(is_admin(p, ctx)); p.fee = n":                                   false,
		"p.fee = n; if (n > 0) return; assert!(is_admin(p, ctx))":                           false,
		"if (is_admin(p, ctx)) return; p.fee = n":                                           false,
		"let mut i = 0; while (i < n) { assert!(is_admin(p, ctx)); i = i + 1 }; p.fee = n":  false,
	} {
		fired := firedRules(scan(strings.Replace(program, "BODY", body, 1)))
		if isOpen := slices.Contains(fired, "missing-access-control in f"); isOpen == isGuarded {
			t.Errorf("%s: got %q", body, fired)
		}
	}
}

// Each test either finds the caller in a list that only the administrator fills, or does not.
func TestWaysToFindTheCallerInAList(t *testing.T) {
	const program = `module a::m;
		public struct Cap has key { id: UID }
		public struct P has key { id: UID, list: vector<address>, map: VecMap<address, u8>, next: Option<address> }
		fun share(p: P) { transfer::share_object(p) }
		public fun grant(_: &Cap, p: &mut P, a: address) { p.list.push_back(a); p.map.insert(a, 1); p.next.fill(a) }
		fun seek(p: &P, a: address): Option<u64> {
			let mut i = 0;
			while (i < p.list.length()) { if (p.list[i] == a) return option::some(i); i = i + 1 };
			option::none()
		}
		public fun f(p: &mut P, n: u64, other: address, ctx: &TxContext) { let s = ctx.sender(); TEST; p.fee = n }`
	for test, isGuarded := range map[string]bool{
		"let (is, _) = p.list.index_of(&s); assert!(is)":               true,
		"let (is, _) = vector::find(&p.list, |a| a == s); assert!(is)": true,
		"assert!(p.list.any!(|a| a == s))":                             true,
		"assert!(p.list.find_index!(|a| a == s).is_some())":            true,
		"assert!(p.map.get_idx_opt(&s).is_some())":                     true,
		"assert!(p.next.is_some_and!(|a| a == s))":                     true,
		"assert!(seek(p, s).is_some())":                                true,
		"if (seek(p, s).is_none()) abort 1":                            true,
		"seek(p, s).destroy_some()":                                    true,
		"let (is, _) = p.list.index_of(&s); assert!(!is)":              false,
		"let (_, _) = p.list.index_of(&s)":                             false,
		"assert!(!p.list.any!(|a| a == s))":                            false,
		"assert!(seek(p, s).is_none())":                                false,
		"assert!(seek(p, other).is_some())":                            false,
		"seek(p, s).destroy_with_default(0)":                           false,
	} {
		fired := firedRules(scan(strings.Replace(program, "TEST", test, 1)))
		if isOpen := slices.Contains(fired, "missing-access-control in f"); isOpen == isGuarded {
			t.Errorf("%s: got %q", test, fired)
		}
	}
}

func TestACounterIsNotItsFirstValue(t *testing.T) {
	const text = `module a::m { public entry fun f(n: u64) {
		let i = 0;
		while (i < n) { Config[@a].slots[i] = n; i += 1 }
	} }`
	if dump := scan(text).Facts; !strings.Contains(dump, "sets Config.slots[@a][…]") {
		t.Errorf("got %s", dump)
	}
}

func TestAFeeDoesNotMakeItsTakerThePayee(t *testing.T) {
	const text = `module a::m;
		public struct Pool has key { id: UID, funds: Balance<SUI>, fees: Balance<SUI> }
		public fun f(p: &mut Pool, n: u64): Balance<SUI> {
			let mut out = p.funds.split(n);
			p.fees.join(out.split(n / 100));
			out
		}`
	if dump := scan(text).Facts; !strings.Contains(dump, "pays Pool.funds[p] value=n from=self to=caller") {
		t.Errorf("got %s", dump)
	}
}

// Nothing is absent here: the receipt is settled by an entry of the project.
func TestAReceiptIsNoAbsentCode(t *testing.T) {
	const text = `module a::m;
		public struct Receipt { owed: u64 }
		public fun lend(p: &mut Pool, owed: u64): (Balance<SUI>, Receipt) { (p.funds.split(owed), Receipt { owed }) }`
	if notices := scan(text).Notices; len(notices) > 0 {
		t.Errorf("got %q", notices)
	}
}

func TestAnOwnerAtAFixedAddressIsARole(t *testing.T) {
	const text = `module a::m {
		struct Config has key { admin: address, fee: u64 }
		public entry fun start(user: &signer) { move_to(user, Config { admin: signer::address_of(user), fee: 0 }) }
		public entry fun set(user: &signer, fee: u64) {
			assert!(signer::address_of(user) == Config[@a].admin, 1);
			Config[@a].fee = fee
		}
	}`
	if dump := scan(text).Facts; !strings.Contains(dump, "if role: Config.admin") {
		t.Errorf("got %s", dump)
	}
}

// Packages stand in for their dependencies with bodies that only abort. Calling one retires nothing.
func TestAnInterfaceCountsAsAbsentCode(t *testing.T) {
	stub := source.File{
		Path: "dep.move", Language: source.Move, Context: true,
		Text: "module lib::prices { public fun latest(): u64 { abort 0 } }",
	}
	const text = `module a::m { public entry fun set(fee: u64) { Config[@a].fee = fee + lib::prices::latest() } }`
	if got := firedRules(scan(text, stub)); !slices.Equal(got, []string{"missing-access-control in set"}) {
		t.Errorf("got %q", got)
	}
}

// The project never calls the function that shares the pool, and passing one still proves nothing.
func TestADependencysSharedObjectIsNoCredential(t *testing.T) {
	dependency := source.File{Path: "dep.move", Language: source.Move, Context: true, Text: `module lib::pool;
		public struct Pool has key, store { id: UID }
		public fun create(ctx: &mut TxContext) { transfer::share_object(Pool { id: object::new(ctx) }) }`}
	const text = `module a::m; use lib::pool::Pool;
		public struct Config has key { id: UID, fee: u64 }
		fun share(config: Config) { transfer::share_object(config) }
		public fun set(config: &mut Config, pool: &mut Pool, fee: u64) { config.fee = fee }`
	if fired := firedRules(scan(text, dependency)); !slices.Contains(fired, "missing-access-control in set") {
		t.Errorf("got %q", fired)
	}
}

func TestWhatTheFactsSayOfAGuard(t *testing.T) {
	for name, test := range map[string]struct{ text, want string }{
		"a flag that is down while its dynamic field is absent": {`module a::m; use sui::dynamic_field as df;
			public struct Paused has copy, drop, store {}
			public struct State has key { id: UID, n: u64 }
			fun is_paused(s: &State): bool {
				if (df::exists_(&s.id, Paused {})) *df::borrow(&s.id, Paused {}) else false
			}
			public fun f(s: &mut State) { assert!(!is_paused(s)); s.n = 1 }`, "if state: !State.Paused[s]"},
		"a table of records in which anybody books amounts": {`module a::m {
			struct Trove has store, drop { pledge: u64 }
			struct Bank has key { troves: Table<address, Trove> }
			public fun put(who: address, n: u64) {
				Bank[@a].troves.borrow_mut_with_default(who, Trove { pledge: 0 }).pledge += n
			}
			public fun f(user: &signer) { Bank[@a].troves.borrow_mut(signer::address_of(user)).pledge = 0 } }`,
			"if holder: exists(Bank.troves[@a][caller])"},
		"a method on a value of unknown type": {`module a::m; use lib::cells;
			public struct State has key { id: UID, open: bool, n: u64 }
			fun insist(s: &State) { assert!(s.open) }
			public fun f(s: &mut State) { cells::first(s).insist(); s.n = 1 }`, "if condition: cells::first(s).open"},
		"the id that a part of an object keeps": {`module a::m;
			public struct Inner has store { pool: ID }
			public struct Pool has key { id: UID, inner: Inner }
			public struct Seat has key { id: UID, pool: ID, n: u64 }
			public fun create(ctx: &mut TxContext) {
				let id = object::new(ctx);
				let inner = Inner { pool: id.to_inner() };
				transfer::share_object(Pool { id, inner })
			}
			public fun f(seat: &mut Seat, pool: &Pool) { assert!(seat.pool == pool.inner.pool); seat.n = 1 }`,
			"if binding: Seat.pool[seat] == pool"},
		"a list of the kinds of coin, one of which the caller pays in": {`module a::m {
			struct Fair has key { takings: Table<Object<Metadata>, u64> }
			public fun f(user: &signer, kind: Object<Metadata>, n: u64) {
				let coins = primary_fungible_store::withdraw(user, kind, n);
				assert!(Fair[@a].takings.contains(fungible_asset::asset_metadata(&coins)));
				primary_fungible_store::deposit(@a, coins)
			} }`, "if condition: contains(Fair.takings[@a], "},
	} {
		if dump := scan(test.text).Facts; !strings.Contains(dump, test.want) {
			t.Errorf("%s: got %s", name, dump)
		}
	}
}

// Anybody can make a Guess, but a Report comes only from its own package.
func TestADependencysSealedStructMayBeAProof(t *testing.T) {
	dependency := source.File{Path: "dep.move", Language: source.Move, Context: true, Text: `module lib::feed;
		public struct Report has copy, drop { price: u64, at: u64 }
		public struct Guess has copy, drop { price: u64, at: u64 }
		public(package) fun report(price: u64): Report { Report { price, at: 0 } }
		public fun guess(price: u64): Guess { Guess { price, at: 0 } }
		public fun reported(report: &Report): u64 { report.price }
		public fun guessed(guess: &Guess): u64 { guess.price }`}
	const text = `module a::m; use lib::feed::{Guess, Report};
		public struct Market has key { id: UID, price: u64, other: u64 }
		fun share(market: Market) { transfer::share_object(market) }
		public fun by_report(market: &mut Market, report: Report) { market.price = report.reported() }
		public fun by_guess(market: &mut Market, guess: Guess) { market.other = guess.guessed() }`
	fired := firedRules(scan(text, dependency))
	if !slices.Equal(fired, []string{"missing-access-control in by_guess"}) {
		t.Errorf("got %q", fired)
	}
}
