package options

import "warpcc/internal/report/check"

func (p *parser) checkOptions() []option {
	off := func(warning check.Warning, subject string) option {
		return flag("Wno-"+string(warning)).does("Do not warn of "+subject+".", passOn(&p.Warnings.Off, string(warning)))
	}
	return []option{
		off(check.ArgumentLayout, "a kernel argument whose layout differs between host and device"),
		off(check.PointeeLayout, "a type behind a pointer whose layout differs between host and device"),
		off(check.CaptureLayout, "a lambda whose captures differ between host and device"),
		off(check.VariableLayout, "a device variable whose layout differs between host and device"),
		off(check.MissingKernel, "a kernel that the host launches and a GPU's code lacks"),
	}
}
