package depot

func before() {}

func halfway() {
	for _, item := range items {
		use(item,
}

type After struct {
	Size int
}

func (a After) Last() {
}
