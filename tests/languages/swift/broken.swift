struct Shelf {
    var before = 1

    func edited() {
        if ready {
        call(1,
    }

    @inlinable
    func after() {
    }
}

enum Size {
    case small
}
