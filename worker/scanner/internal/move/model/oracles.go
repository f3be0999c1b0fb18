package model

import (
	"strings"

	"github.com/assay/assay/worker/scanner/internal/words"
)

var publishTimeNames = words.Of(`get_timestamp timestamp publish_time get_publish_time get_arrival_time updated_at
	get_attestation_time timestamp_ms last_updated min_timestamp_ms max_timestamp_ms get_timestamp_ns`)

func isPublishTime(name string) bool { return len(name) > 8 && publishTimeNames[name] }

// undatedGetters has the modules of the functions by which Switchboard, Supra and Stork give a price,
// and leave the test of its age to their callers.
var undatedGetters = map[string]words.Set{
	"latest_value":                         words.Of("aggregator"),
	"current_result":                       words.Of("aggregator"),
	"get_price":                            words.Of("SupraSValueFeed supra_oracle_storage svalue_feed_holder"),
	"get_temporal_numeric_value_unchecked": words.Of("stork"),
}

// IsUndatedGetter reports whether it is one of those.
func (c *Callee) IsUndatedGetter() bool { return undatedGetters[c.Name][c.Module] }

// givesTimeAt reports whether one of a getter's results is the time: Switchboard's second, and Supra's third.
func (c *Callee) givesTimeAt(position int) bool {
	return c.IsUndatedGetter() && (c.Name == "latest_value" && position == 1 || c.Name == "get_price" && position == 2)
}

// returnsAnyAge recognises an oracle's getter that makes no test of a price's age.
func returnsAnyAge(call *Value) bool {
	callee := call.Callee
	// A function of the package's own is judged by what it calls.
	if callee.Framework || !callee.IsAbsent() && !callee.Foreign {
		return false
	}
	name := callee.Name
	switch {
	case callee.IsUndatedGetter():
		return callee.IsAbsent()
	case name != "get_price" && name != "get_ema_price" || len(call.Args) != 1:
		isUnchecked := strings.Contains(name, "unsafe") || strings.Contains(name, "unchecked")
		return isUnchecked && strings.Contains(name, "price")
	}
	// Reading Pyth's stored feed directly skips the same check.
	return callee.Module == "price_feed" || call.Args[0].calls("get_price_feed")
}

// GivesPythPrice recognises the getter of the number in one of Pyth's prices.
func (c *Callee) GivesPythPrice() bool {
	return c.Foreign && c.Module == "price" && c.Name == "get_price"
}

// GivesConfidence recognises the getter of its interval.
func (c *Callee) GivesConfidence() bool { return c.Name == "get_conf" }

// givesQuote recognises Pyth's getters of a price with its interval and time.
func (c *Callee) givesQuote() bool {
	return c.Module == "pyth" && (strings.HasPrefix(c.Name, "get_price") || strings.HasPrefix(c.Name, "get_ema_price"))
}

// IsPriceFeed recognises the object in which Pyth or Switchboard keeps one price.
func (t *Type) IsPriceFeed() bool {
	return t.Is("price_info", "PriceInfoObject") || t.Is("aggregator", "Aggregator") && t.Ref
}

// noteOracle marks what a call gets from an oracle at some address.
func (w *walker) noteOracle(v *Value, address string) {
	if isPublishTime(v.Callee.Name) && v.From&FromClock == 0 {
		v.From |= FromPublishTime
	}
	if v.Type == unknownType && v.Callee.givesQuote() {
		// Its methods are then known for Pyth's.
		v.Type = w.typeOf(w.absentStruct(moduleRef{address: address, name: "price"}, "Price"))
	}
	if v.Callee.GivesConfidence() {
		v.From |= FromConfidence
	}
	if returnsAnyAge(v) {
		v.From, v.Callee.gives = v.From|FromAnyAge, v.Callee.gives|FromAnyAge
	}
}
