//go:build !linux

package driver

func ownUsage() string { return "" }
