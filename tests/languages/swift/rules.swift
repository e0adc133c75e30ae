import Foundation

let limit = 40

/// Holds the goods.
@available(iOS 15, *)
public final class Shelf: Base {
    @Published private(set) var items: [Jar] = []
    let clock: Clock
    #if DEBUG
        let trace: Trace
    #endif

    class var quote: String {
        let local = #"""#
        return "\(wrap("}"))"
    }

    init?(label: String) {}

    deinit {}

    func take<
        Result
    >(
        _ count: Int
    ) -> Result
    where Result: Sized
    {
        func helper() {}
    }

    static func == (left: Shelf, right: Shelf) -> Bool { true }

    subscript(index: Int) -> Jar { items[index] }
}

enum Size {
    case small
    case large(units: Int)
}

protocol Rack {
    associatedtype Unit
    func mount(_ unit: Unit)
}

extension Stock.Shelf: Rack {
    struct Slot {}
}

describe("a shelf") {
    it("starts empty") {}
}
