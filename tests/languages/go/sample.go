package depot

import "testing"

const X, Y = 1, 2

const (
	_ = iota
	// Small is the least.
	Small
)

var _ Lifter = (*Crane)(nil)

var handler = func() {
	var hidden int
}

// Crane lifts.
type Crane[T any] struct {
	*sync.Mutex
	Base[T]
	a, b int `json:"a"`
	Arm  struct {
		Length int
	}
}

type Lifter interface {
	io.Closer
	Lift(weight int) error
}

func (c *Crane[T]) Lift(
	weight int, // in grams
	options struct{ fast bool },
) error {
	const local = 1
	type step struct{ n int }
	return nil
}

func TestLift(t *testing.T) {
	t.Run("heavy load", func(t *testing.T) {
	})
}
