package harness

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/assay/assay/internal/broker"
	"github.com/assay/assay/internal/records/audit"
	"github.com/assay/assay/internal/records/ledger"
	"github.com/assay/assay/internal/records/state"
)

// Inspector looks into a broker as an operator could. Its methods wait through elections and restarts.
type Inspector struct {
	JetStream jetstream.JetStream
	t         testing.TB
	shared    *state.State
}

// Inspect connects to the broker that env names, and waits until its streams exist.
func Inspect(t testing.TB, env Env) *Inspector {
	t.Helper()
	quiet := slog.New(slog.DiscardHandler)
	conn, err := broker.Connect(env["ASSAY_NATS_URL"], "inspector", quiet)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(conn.Close)
	replicas, _ := strconv.Atoi(env["ASSAY_REPLICAS"])
	shared, stateErr := state.New(conn, replicas, audit.Limits{}, quiet)
	js, err := jetstream.New(conn)
	if err := errors.Join(stateErr, err); err != nil {
		t.Fatal(err)
	}
	// Provisioning stops once it has succeeded, so that it repairs nothing for the roles.
	provisioning, stop := context.WithTimeout(t.Context(), Patience)
	defer stop()
	go shared.Broker.Provision(provisioning)
	select {
	case <-shared.Broker.Provisioned():
	case <-provisioning.Done():
		t.Fatal("gave up waiting for the broker's streams")
	}
	return &Inspector{JetStream: js, t: t, shared: shared}
}

// EmbeddedBroker returns the setting that leads to the broker of a running `assay serve`, until it restarts.
func EmbeddedBroker(t testing.TB, env Env) Env {
	t.Helper()
	url, err := broker.RunningURL(env["ASSAY_DATA_DIR"])
	if err != nil {
		t.Fatal(err)
	}
	return Env{"ASSAY_NATS_URL": url}
}

func (i *Inspector) insist(what string, call func(context.Context) error) {
	i.t.Helper()
	Eventually(i.t, what, func() bool {
		ctx, cancel := context.WithTimeout(i.t.Context(), 2*time.Second)
		defer cancel()
		return call(ctx) == nil
	})
}

// Stream describes a stream, as its leader has it.
func (i *Inspector) Stream(name string) (info *jetstream.StreamInfo) {
	i.t.Helper()
	i.insist("the leader of "+name, func(ctx context.Context) error {
		stream, err := i.JetStream.Stream(ctx, name)
		if err != nil {
			return err
		}
		info = stream.CachedInfo()
		if info.Cluster != nil && info.Cluster.Leader == "" {
			return errors.New("no leader")
		}
		return nil
	})
	return info
}

// AwaitEmpty waits until each of the streams has been seen to hold nothing.
func (i *Inspector) AwaitEmpty(names ...string) {
	i.t.Helper()
	var last *jetstream.StreamInfo
	defer func() {
		if last != nil && last.State.Msgs > 0 {
			i.describeQueue(last)
		}
	}()
	for _, name := range names {
		Eventually(i.t, name+" to be empty", func() bool {
			last = i.Stream(name)
			return last.State.Msgs == 0
		})
	}
}

// describeQueue logs what explains a job that is stuck.
func (i *Inspector) describeQueue(queue *jetstream.StreamInfo) {
	i.t.Logf("the queue: %+v", queue.State)
	if consumer, err := i.JetStream.Consumer(i.t.Context(), queue.Config.Name, "runners"); err == nil {
		i.t.Logf("its consumer: %+v", consumer.CachedInfo())
	}
}

// AwaitAny waits until a stream holds something.
func (i *Inspector) AwaitAny(name string) {
	i.t.Helper()
	Eventually(i.t, "a message in "+name, func() bool { return i.Stream(name).State.Msgs > 0 })
}

// AwaitReplicas waits until each stream has been seen with all of its copies up to date.
func (i *Inspector) AwaitReplicas() {
	i.t.Helper()
	isBehind := func(peer *jetstream.PeerInfo) bool { return !peer.Current }
	for _, name := range i.streamNames() {
		Eventually(i.t, "the copies of "+name, func() bool {
			return !slices.ContainsFunc(i.Stream(name).Cluster.Replicas, isBehind)
		})
	}
}

// Lead moves the leadership of a stream to a server.
func (i *Inspector) Lead(stream, server string) {
	i.t.Helper()
	Eventually(i.t, server+" to lead "+stream, func() bool {
		if i.Stream(stream).Cluster.Leader == server {
			return true
		}
		request := fmt.Appendf(nil, `{"placement":{"preferred":%q}}`, server)
		// The next look shows what came of it.
		_, _ = i.JetStream.Conn().Request("$JS.API.STREAM.LEADER.STEPDOWN."+stream, request, time.Second)
		time.Sleep(500 * time.Millisecond)
		return false
	})
}

// Payment returns a signature's entry in the ledger, or nil.
func (i *Inspector) Payment(signature string) (entry *ledger.Entry) {
	i.t.Helper()
	i.insist("the ledger", func(ctx context.Context) (err error) {
		entry, err = i.shared.Ledger.Find(ctx, signature)
		return err
	})
	return entry
}

// Spend enters a claim in the ledger, and queues nothing for it.
func (i *Inspector) Spend(payment ledger.Payment, claim ledger.Claim) {
	i.t.Helper()
	i.insist("the ledger", func(ctx context.Context) error {
		_, err := i.shared.Ledger.Spend(ctx, payment, claim)
		return err
	})
}

// SweepNow does to large sources what the workers' sweep does to those that are two minutes old.
// Call it only while no upload is under way.
func (i *Inspector) SweepNow() {
	i.t.Helper()
	for _, overflow := range i.shared.Overflows() {
		i.insist("the sweep", func(ctx context.Context) error { return overflow.Sweep(ctx, 0) })
	}
}

func (i *Inspector) streamNames() (names []string) {
	i.t.Helper()
	i.insist("the list of streams", func(ctx context.Context) error {
		list := i.JetStream.StreamNames(ctx)
		names = nil
		for name := range list.Name() {
			names = append(names, name)
		}
		return list.Err()
	})
	return names
}

// streamsHolding names the streams in which some message satisfies holds.
func (i *Inspector) streamsHolding(holds func(*jetstream.RawStreamMsg) bool) (streams []string) {
	i.t.Helper()
	for _, name := range i.streamNames() {
		var stream jetstream.Stream
		i.insist(name, func(ctx context.Context) (err error) {
			stream, err = i.JetStream.Stream(ctx, name)
			return err
		})
		for msg := i.after(stream, 0); msg != nil; msg = i.after(stream, msg.Sequence) {
			if holds(msg) {
				streams = append(streams, name)
				break
			}
		}
	}
	return streams
}

func (i *Inspector) after(stream jetstream.Stream, sequence uint64) (msg *jetstream.RawStreamMsg) {
	i.t.Helper()
	config := stream.CachedInfo().Config
	i.insist("a message of "+config.Name, func(ctx context.Context) (err error) {
		msg, err = stream.GetMsg(ctx, sequence+1, jetstream.WithGetMsgSubject(config.Subjects[0]))
		if errors.Is(err, jetstream.ErrMsgNotFound) {
			return nil
		}
		return err
	})
	return msg
}

// SourcesLeft names the streams that hold a source with the marker in its text, or any chunk of a
// large blob. It suits a service whose reports are all small.
func (i *Inspector) SourcesLeft(marker string) []string {
	i.t.Helper()
	return i.streamsHolding(func(msg *jetstream.RawStreamMsg) bool {
		return strings.HasPrefix(msg.Subject, "overflow.") || recordHolds(msg.Data, marker)
	})
}

// recordHolds looks for a text in a record, and in the records that are packed inside it.
func recordHolds(packed []byte, text string) bool {
	var record any
	return broker.Unpack(packed, &record) == nil && valueHolds(record, text)
}

func valueHolds(value any, text string) bool {
	switch value := value.(type) {
	case string:
		packed, err := base64.StdEncoding.DecodeString(value)
		return strings.Contains(value, text) || err == nil && recordHolds(packed, text)
	case []any:
		return slices.ContainsFunc(value, func(element any) bool { return valueHolds(element, text) })
	case map[string]any:
		return valueHolds(slices.Collect(maps.Values(value)), text)
	}
	return false
}
