// What the resolver has to know of Go's library: the generics that hand a program's own values
// back, and the interfaces through which its methods are called.
//
// `io·Reader` declares `Reader` in the package `io`. Under `go·` are the types and operations for
// which the language has only syntax: `go·key` and `go·element` are what `range` gives.
package builtin

import (
	"database/sql/driver"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"time"
)

type any interface{}
type comparable interface{}
type error interface{ Error() string }
type byte = uint8
type rune = int32

type go·slice[T any] struct{}

func (go·slice[T]) go·key() int
func (go·slice[T]) go·element() T

type go·map[K any, V any] struct{}

func (go·map[K, V]) go·key() K
func (go·map[K, V]) go·element() V

type go·chan[T any] struct{}

func (go·chan[T]) go·key() T
func (go·chan[T]) go·element() T

func append[S any](slice S, more ...any) S
func min[T any](first T, more ...T) T
func max[T any](first T, more ...T) T

// Generics.

type iter·Seq[V any] struct{}

func (iter·Seq[V]) go·key() V

type iter·Seq2[K any, V any] struct{}

func (iter·Seq2[K, V]) go·key() K
func (iter·Seq2[K, V]) go·element() V

func iter·Pull[V any](values iter·Seq[V]) (func() (V, bool), func())
func iter·Pull2[K any, V any](pairs iter·Seq2[K, V]) (func() (K, V, bool), func())

func slices·All[E any](slice []E) iter·Seq2[int, E]
func slices·Backward[E any](slice []E) iter·Seq2[int, E]
func slices·Values[E any](slice []E) iter·Seq[E]
func slices·Chunk[S any](slice S, size int) iter·Seq[S]
func slices·Collect[E any](values iter·Seq[E]) []E
func slices·Sorted[E any](values iter·Seq[E]) []E
func slices·SortedFunc[E any](values iter·Seq[E], order any) []E
func slices·SortedStableFunc[E any](values iter·Seq[E], order any) []E
func slices·Max[E any](slice []E) E
func slices·Min[E any](slice []E) E
func slices·MaxFunc[E any](slice []E, order any) E
func slices·MinFunc[E any](slice []E, order any) E
func slices·AppendSeq[S any](first S, more ...any) S
func slices·Clip[S any](first S, more ...any) S
func slices·Clone[S any](first S, more ...any) S
func slices·Compact[S any](first S, more ...any) S
func slices·CompactFunc[S any](first S, more ...any) S
func slices·Concat[S any](first S, more ...any) S
func slices·Delete[S any](first S, more ...any) S
func slices·DeleteFunc[S any](first S, more ...any) S
func slices·Grow[S any](first S, more ...any) S
func slices·Insert[S any](first S, more ...any) S
func slices·Repeat[S any](first S, more ...any) S
func slices·Replace[S any](first S, more ...any) S
func maps·Clone[S any](first S, more ...any) S
func cmp·Or[S any](first S, more ...any) S

func maps·All[K any, V any](table map[K]V) iter·Seq2[K, V]
func maps·Keys[K any, V any](table map[K]V) iter·Seq[K]
func maps·Values[K any, V any](table map[K]V) iter·Seq[V]
func maps·Collect[K any, V any](pairs iter·Seq2[K, V]) map[K]V

func sync·OnceValue[F any](compute F) F
func sync·OnceValues[F any](compute F) F
func errors·AsType[E any](err error) (E, bool)

type atomic·Pointer[T any] struct{}

func (atomic·Pointer[T]) Load() T
func (atomic·Pointer[T]) Swap(next T) T

type unique·Handle[T any] struct{}

func (unique·Handle[T]) Value() T
func unique·Make[T any](value T) unique·Handle[T]

type weak·Pointer[T any] struct{}

func (weak·Pointer[T]) Value() T
func weak·Make[T any](value T) weak·Pointer[T]

type sql·Null[T any] struct{ V T }

// Interfaces.

type io·Reader interface{ Read([]byte) (int, error) }
type io·Writer interface{ Write([]byte) (int, error) }
type io·Closer interface{ Close() error }
type io·Seeker interface{ Seek(int64, int) (int64, error) }
type io·ReaderAt interface{ ReadAt([]byte, int64) (int, error) }
type io·WriterAt interface{ WriteAt([]byte, int64) (int, error) }
type io·ReaderFrom interface{ ReadFrom(io.Reader) (int64, error) }
type io·WriterTo interface{ WriteTo(io.Writer) (int64, error) }
type io·ByteReader interface{ ReadByte() (byte, error) }
type io·ByteWriter interface{ WriteByte(byte) error }
type io·RuneReader interface{ ReadRune() (rune, int, error) }
type io·StringWriter interface{ WriteString(string) (int, error) }
type io·ReadCloser interface{ io.Reader; io.Closer }
type io·WriteCloser interface{ io.Writer; io.Closer }
type io·ReadWriter interface{ io.Reader; io.Writer }
type io·ReadSeeker interface{ io.Reader; io.Seeker }
type io·WriteSeeker interface{ io.Writer; io.Seeker }
type io·ReadSeekCloser interface{ io.Reader; io.Seeker; io.Closer }
type io·ReadWriteCloser interface{ io.Reader; io.Writer; io.Closer }
type io·ReadWriteSeeker interface{ io.Reader; io.Writer; io.Seeker }

type fmt·Stringer interface{ String() string }
type fmt·GoStringer interface{ GoString() string }
type fmt·Formatter interface{ Format(fmt.State, rune) }

type sort·Interface interface {
	Len() int
	Less(int, int) bool
	Swap(int, int)
}

type heap·Interface interface {
	sort·Interface
	Push(any)
	Pop() any
}

type context·Context interface {
	Deadline() (time.Time, bool)
	Done() <-chan struct{}
	Err() error
	Value(any) any
}

type sync·Locker interface{ Lock(); Unlock() }
type flag·Value interface{ String() string; Set(string) error }

type hash·Hash interface {
	io.Writer
	Sum([]byte) []byte
	Reset()
	Size() int
	BlockSize() int
}

type encoding·TextMarshaler interface{ MarshalText() ([]byte, error) }
type encoding·TextUnmarshaler interface{ UnmarshalText([]byte) error }
type encoding·BinaryMarshaler interface{ MarshalBinary() ([]byte, error) }
type encoding·BinaryUnmarshaler interface{ UnmarshalBinary([]byte) error }
type json·Marshaler interface{ MarshalJSON() ([]byte, error) }
type json·Unmarshaler interface{ UnmarshalJSON([]byte) error }
type xml·Marshaler interface{ MarshalXML(*xml.Encoder, xml.StartElement) error }
type xml·Unmarshaler interface{ UnmarshalXML(*xml.Decoder, xml.StartElement) error }
type sql·Scanner interface{ Scan(any) error }
type driver·Valuer interface{ Value() (driver.Value, error) }

type fs·FS interface{ Open(string) (fs.File, error) }
type fs·File interface{ Stat() (fs.FileInfo, error); Read([]byte) (int, error); Close() error }

type http·Handler interface{ ServeHTTP(http.ResponseWriter, *http.Request) }
type http·RoundTripper interface{ RoundTrip(*http.Request) (*http.Response, error) }
type http·Flusher interface{ Flush() }

type http·ResponseWriter interface {
	Header() http.Header
	Write([]byte) (int, error)
	WriteHeader(int)
}

type net·Addr interface{ Network() string; String() string }
type net·Error interface{ error; Timeout() bool; Temporary() bool }
type net·Listener interface{ Accept() (net.Conn, error); Close() error; Addr() net.Addr }

type net·Conn interface {
	Read([]byte) (int, error)
	Write([]byte) (int, error)
	Close() error
	LocalAddr() net.Addr
	RemoteAddr() net.Addr
	SetDeadline(time.Time) error
	SetReadDeadline(time.Time) error
	SetWriteDeadline(time.Time) error
}

type slog·LogValuer interface{ LogValue() slog.Value }

type slog·Handler interface {
	Enabled(context·Context, slog.Level) bool
	Handle(context·Context, slog.Record) error
	WithAttrs([]slog.Attr) slog.Handler
	WithGroup(string) slog.Handler
}
