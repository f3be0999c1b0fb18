package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"golang.org/x/term"

	"github.com/assay/assay/internal/broker"
	"github.com/assay/assay/internal/role"
	"github.com/assay/assay/internal/role/monitor"
)

type brokerFlags struct {
	NATSURL  string `name:"nats-url" env:"ASSAY_NATS_URL" group:"Broker" placeholder:"URL" help:"NATS servers with JetStream, separated by commas."`
	Replicas int    `env:"ASSAY_REPLICAS" group:"Broker" default:"1" help:"Copies of each stream in a NATS cluster."`
}

type dataFlag struct {
	DataDir string `env:"ASSAY_DATA_DIR" group:"Broker" placeholder:"DIR" help:"Folder of the embedded broker, used without --nats-url (default: assay in the user's data folder)."`
}

func (f dataFlag) dataDir() (string, error) {
	if f.DataDir != "" {
		return f.DataDir, nil
	}
	base, err := os.UserConfigDir()
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		base, err = os.Getenv("XDG_DATA_HOME"), nil
		if base == "" {
			base, err = os.UserHomeDir()
			base = filepath.Join(base, ".local", "share")
		}
	}
	if err != nil {
		return "", fmt.Errorf("set ASSAY_DATA_DIR, since there is no default: %w", err)
	}
	return filepath.Join(base, "assay"), nil
}

// processFlags are the settings of every process that runs a role.
type processFlags struct {
	brokerFlags
	DrainTimeout  time.Duration `env:"ASSAY_DRAIN_TIMEOUT" group:"Process" default:"20s" help:"How long running work may go on after SIGTERM."`
	MetricsListen string        `env:"ASSAY_METRICS_LISTEN" group:"Process" placeholder:"ADDRESS" help:"Serve Prometheus metrics, /health and /ready here, apart from the API."`
	LogLevel      slog.Level    `env:"ASSAY_LOG_LEVEL" group:"Process" default:"info" help:"debug, info, warn or error."`
	LogFormat     string        `env:"ASSAY_LOG_FORMAT" group:"Process" default:"auto" enum:"auto,json,text" help:"json, text, or auto for text on a terminal."`
}

// runtime returns all of a role's runtime but its connection. The caller must call stop.
func (f processFlags) runtime() (common role.Runtime, stop func(), err error) {
	err = errors.Join(
		within("ASSAY_REPLICAS", f.Replicas, 1, 5), within("ASSAY_DRAIN_TIMEOUT", f.DrainTimeout, 0, 24*time.Hour),
	)
	if err != nil {
		return common, nil, err
	}
	options := &slog.HandlerOptions{Level: f.LogLevel}
	var handler slog.Handler = slog.NewJSONHandler(os.Stderr, options)
	if f.LogFormat == "text" || f.LogFormat == "auto" && term.IsTerminal(int(os.Stderr.Fd())) {
		handler = slog.NewTextHandler(os.Stderr, options)
	}
	common = role.Runtime{
		Replicas: f.Replicas, Drain: f.DrainTimeout, Log: slog.New(handler), Readiness: new(role.Readiness),
	}
	common.Ready = common.Readiness.Start
	paceCollectorForRoles()
	stopMonitor := func() {}
	if f.MetricsListen != "" {
		common.Metrics, stopMonitor, err = monitor.Start(f.MetricsListen, common.Readiness.Check)
	}
	return common, stopMonitor, err
}

// runRole runs one role against the external broker.
func (f processFlags) runRole(name string, run func(role.Runtime) error) error {
	if f.NATSURL == "" {
		return fmt.Errorf("a %s needs ASSAY_NATS_URL; `assay serve` runs every role with a broker of its own", name)
	}
	common, stop, err := f.runtime()
	if err != nil {
		return err
	}
	defer stop()
	common.Log = common.Log.With("role", name)
	common.NATS, err = broker.Connect(f.NATSURL, "assay "+name, common.Log)
	if err != nil {
		return err
	}
	defer common.NATS.Close()
	common.Log.Info("starting")
	defer common.Log.Info("stopped")
	return run(common)
}

func within[T cmp.Ordered](setting string, value, least, most T) error {
	if value < least || value > most {
		return fmt.Errorf("%s is %v, and must be from %v to %v", setting, value, least, most)
	}
	return nil
}
