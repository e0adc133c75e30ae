package depot

import (
	"fmt"
	store "example.invalid/app/store"
)

type Crane struct {
	store.Base
	arm Arm
}

func (c Crane) Lift() { fmt.Println(convert[Arm](c.arm)) }
