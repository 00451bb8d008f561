package cli

import (
	"context"
	"fmt"
	"os"

	"warpcc/internal/driver"
	"warpcc/internal/integrate/dropin"
	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/sys/run"
	"warpcc/internal/toolchain"
)

// driverFor makes a --dryrun fit for whoever will replay it: sccache, or else a shell.
func (a *app) driverFor(ctx context.Context, args []string, request options.Request) driver.Driver {
	d := a.driver()
	if !request.Driver.DryRun || request.Driver.Clean {
		return d
	}
	d.Revise = func(setting plan.Setting, whole plan.Plan) (plan.Plan, error) {
		compile, forSccache := dropin.CutSccacheDryRun(args)
		if !forSccache || len(request.Inputs) != 1 {
			return replayable(args, setting, whole), nil
		}
		root, err := dropin.MakeRoot(ctx, setting.Toolchain.CUDA)
		return plan.Plan{Steps: []plan.Step{{Action: root.SccacheStep(compile, request, setting)}}}, err
	}
	return d
}

// sccacheStep is warpcc under dropin.SccacheStepName.
func (a *app) sccacheStep(ctx context.Context, args []string) error {
	call, err := dropin.ParseSccacheCall(args)
	switch {
	case err != nil:
		return err
	case len(call.Args) == 0 && call.Preprocess:
		clang, err := toolchain.FindClang(ctx, a.cache)
		if err != nil {
			return err
		}
		return a.driver().Execute(ctx, run.New(clang.Path, args))
	case len(call.Args) == 0:
		return fmt.Errorf("%s is for sccache to run", dropin.SccacheStepName)
	case !call.Preprocess:
		return a.compileOrFallBack(ctx, call.Args)
	}
	request, _, err := options.Parse(call.Args, os.Getenv)
	if err != nil {
		return err
	}
	request.Mode, request.Output, request.Dependencies = options.ModePreprocess, "", options.Dependencies{}
	return a.driver().Compile(ctx, request)
}
