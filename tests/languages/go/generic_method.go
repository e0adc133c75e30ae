package list

func (l List[T]) Map[U any, S ~[]U](f func(T) U) S {
	return nil
}
