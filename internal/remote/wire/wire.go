// Package wire is what warpcc and warpcc-remote say to each other over a pair of pipes: lines of JSON, with many
// calls under way at once. Only warpcc-remote links gRPC, and only warpcc writes files.
package wire

import (
	"crypto/sha256"
	"encoding/hex"
)

// Program is the name of the client, which lies beside warpcc.
const Program = "warpcc-remote"

// AddressVariable names the server. Without it nothing leaves the machine.
const AddressVariable = "WARPCC_REMOTE"

// Version changes with the types below.
const Version = 2

// Digest names a blob.
type Digest struct {
	Hash string // SHA-256, in hex
	Size int64
}

// DigestOf hashes data.
func DigestOf(data []byte) Digest {
	sum := sha256.Sum256(data)
	return Digest{hex.EncodeToString(sum[:]), int64(len(data))}
}

// Input is a file for a worker.
type Input struct {
	Name       string // below the worker's directory, with slashes
	Digest     Digest
	Path       string // where to read it, unless Data has it
	Data       []byte
	Executable bool
}

// Action is a command for a worker.
type Action struct {
	Args    []string
	Inputs  []Input
	Outputs []string // names of files, which it need not all write
}

// Result is what a command left.
type Result struct {
	Status         int
	Stdout, Stderr []byte
	Files          map[string][]byte // by name
	WasCached      bool
}

// Request has one of its pointers set.
type Request struct {
	ID      int
	Hello   *Hello
	Lookup  *string // a key
	Store   *Store
	Execute *Action
}

// Hello comes first.
type Hello struct {
	Version int
	Lock    string // a file by which this machine's compiles take turns with large uploads
}

// Store puts a result under a key.
type Store struct {
	Key    string
	Result Result
}

// Server is the answer to Hello: what the server offers and the settings allow.
type Server struct {
	Address          string
	Executes, Stores bool
}

// Reply answers the request with the same ID.
type Reply struct {
	ID      int
	Server  Server
	Result  *Result // nil for a key that the server does not have
	Traffic Traffic
	Fault   *FaultError
}

// Traffic counts the bytes of blobs.
type Traffic struct{ Sent, Received int64 }

// FaultError is why a call failed. Its text holds no credentials.
type FaultError struct {
	Text  string
	Kind  string // the same for faults that differ only in the file or step that they name
	Scope Scope
}

func (f *FaultError) Error() string { return f.Text }

// Scope says what else a fault will befall.
type Scope string

// The scopes.
const (
	ThisCall   Scope = "call"
	ThisKind   Scope = "kind" // the server is up, but refuses such calls or cannot serve them
	EveryCall  Scope = "server"
	BadSetting Scope = "setting"
)
