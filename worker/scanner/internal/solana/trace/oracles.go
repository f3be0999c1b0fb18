package trace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/worker/scanner/internal/solana/ast"
	"github.com/assay/assay/worker/scanner/internal/solana/model"
	"github.com/assay/assay/worker/scanner/internal/words"
)

var (
	// These getters of Pyth, Switchboard and Chainlink return a price of any age.
	staleGetters = words.Of("get_price_unchecked get_ema_price_unchecked get_current_price get_ema_price get_result " +
		"latest_round_data")
	// priceFields hold the raw price in those oracles' accounts.
	priceFields = words.Of("price_message agg latest_confirmed_round")
	oracleTypes = words.Of("price aggregator")
	feedTypes   = words.Of("oracle feed")
	feedLoaders = words.Of("load_price_feed_from_account_info account_info_to_feed load_price_account get_aggregator")
	priceTimes  = words.Of("publish pub timestamp slot staleness stale update updated")
	spreads     = words.Of("conf confidence deviation std")
)

func isPriceGetter(name string, args []*model.Value) bool {
	if name == "get_result" || name == "get_current_price" {
		// Other things have a result or a price too.
		return len(args) == 1 && (args[0].From(model.FromOracle) || args[0].Decl == nil && oracleTypes.In(args[0].Type))
	}
	if name == "value" {
		// Switchboard's pull feeds give their last result by this name, unless they are handed the slot.
		return len(args) == 1 && args[0].Type == "PullFeedAccountData"
	}
	return staleGetters[name] || strings.Contains(name, "price_no_older_than")
}

// isBareNumber reports whether a getter gives the price without its time, so that whoever takes it cannot test that.
func isBareNumber(getter string) bool { return getter == "get_result" || getter == "value" }

// feed is a price feed loaded from a raw account. The oracles' loaders test neither its address nor its owner.
func (t *tracer) feed(n *ast.Node, call *model.Value) *model.Value {
	call.Origin |= model.FromOracle
	if account := accountIn(call); account != nil {
		t.read(n, aspect(model.Data, account))
	}
	return call
}

func accountIn(v *model.Value) (account *model.Account) {
	v.Any(func(part *model.Value) bool {
		if part.IsAccount() || part.Kind == model.Data {
			account = part.Account
		}
		return account != nil
	})
	return account
}

func (t *tracer) price(n *ast.Node, getter string, args []*model.Value) *model.Value {
	v := compose(model.Computed, getter, args...)
	v.Origin |= model.FromOracle | model.FromState
	price := &model.Price{Point: t.point(n.Span), Getter: getter, Fresh: strings.Contains(getter, "no_older_than")}
	if len(args) > 0 {
		price.Feed = accountIn(args[0])
		// The pull oracle's getters end with the feed id.
		takesID := n.Kind == ast.Method && (len(args) >= 4 || len(args) == 2 && !price.Fresh)
		id := args[len(args)-1]
		price.Identified = takesID && (!id.Chosen() || id.Inputs&t.ins.Compared != 0)
	}
	price.Identified = price.Identified || t.feedIdentified
	price.Used = isBareNumber(getter)
	t.ins.Prices = append(t.ins.Prices, price)
	return v
}

func (t *tracer) notePriceField(n *ast.Node, owner *model.Value, name string) {
	mayBeFeed := owner.From(model.FromOracle) || owner.Decl == nil && owner.Type != ""
	if mayBeFeed && priceFields[name] && (owner.From(model.FromOracle) || oracleTypes.In(owner.Type)) {
		t.ins.Prices = append(t.ins.Prices, &model.Price{
			Point: t.point(n.Span), Getter: name, Feed: accountIn(owner), Identified: t.feedIdentified,
		})
	}
	if name == "price" && t.ins.Handler && isOwnFeed(owner) {
		t.ins.Prices = append(t.ins.Prices, &model.Price{
			Point: t.point(n.Span), Getter: owner.Type, Feed: owner.Account, Identified: true, Own: true,
		})
	}
	if owner.Name == "agg" && !owner.From(model.FromOracle) {
		t.noteCopiedAggregate(n, owner, name)
	}
	if last := len(t.ins.Prices) - 1; name == "feed_id" && last >= 0 && t.ins.Prices[last].Getter == owner.Name {
		// Asking which feed it is takes no price.
		t.ins.Prices = t.ins.Prices[:last]
		t.feedIdentified = true
		if last > 0 {
			t.ins.Prices[last-1].Identified = true
		}
		return
	}
	if len(t.ins.Prices) == 0 || !owner.From(model.FromOracle) {
		return
	}
	switch last := t.ins.Prices[len(t.ins.Prices)-1]; {
	case spreads.In(name):
		t.ins.ConfidenceRead = true
	case name == "feed_id":
		last.Identified = true
	case name == "price" || name == "answer" || name == "result":
		last.Used = true
	}
}

// noteCopiedAggregate follows a field of Pyth's aggregate where the project declares that layout itself.
func (t *tracer) noteCopiedAggregate(n *ast.Node, aggregate *model.Value, name string) {
	feed := cmp.Or(aggregate.Account, accountIn(aggregate))
	switch {
	case feed == nil || t.asides > 0:
	case spreads.In(name):
		t.ins.ConfidenceRead = true
	// A program that sets a price is a stand-in for Pyth, and not its reader.
	case name == "price" && t.ins.Handler && !feed.Mutable:
		t.ins.Prices = append(t.ins.Prices, &model.Price{
			Point: t.point(n.Span), Getter: aggregate.Name, Feed: feed, Identified: true, Used: true, Own: true,
		})
	}
}

// isOwnFeed reports whether an account is an oracle of the project's own that records when it was updated.
func isOwnFeed(v *model.Value) bool {
	if !v.IsAccount() || v.Decl == nil || !feedTypes.In(v.Type) {
		return false
	}
	fields := v.Decl.Item.Fields
	isTime := func(f ast.FieldDecl) bool { return priceTimes.In(f.Name) }
	return slices.ContainsFunc(fields[:min(len(fields), maxMergedParts)], isTime)
}

// carriesItsTime reports whether a result is a whole reading, or holds the time of one.
func carriesItsTime(v *model.Value) bool {
	return isPriceGetter(v.Name, v.Parts) || v.Any(func(part *model.Value) bool { return priceTimes.In(part.Name) })
}

// handOnPrices notes that the readings so far went, whole, to code that may check them.
func (t *tracer) handOnPrices() {
	for _, price := range slices.Backward(t.ins.Prices) {
		if price.HandedOn {
			break
		}
		price.HandedOn = true
	}
}
