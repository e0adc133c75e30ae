import Foundation
@testable import Shop
import struct Stock.Jar

/// The most that fits.
public let limit = 40
var width = 1, height = 2
let (low, high) = (0, 9)
typealias Handler<T> = (T) -> Void

// MARK: - Shelf

/// Holds the goods.
@MainActor
@available(iOS 15, *)
public final class Shelf<T: Equatable>: Base<T>, Sendable, Stock.Marker where T: Hashable {
    static let shared = Shelf()
    @Published private(set) var items: [T] = []
    lazy var lookup: [String: T] = {
        let local = 1
        return [:]
    }()
    var isEmpty: Bool {
        let count = items.count
        return count == 0
    }
    var label = "" {
        didSet { let old = oldValue }
    }

    public required init?(label: String) throws {
        let local = 1
    }

    deinit {
        let local = 1
    }

    @discardableResult
    func take<R>(
        _ count: Int, // how many
        convert: @escaping (T) -> R
    ) async throws -> [R] {
        let left = count
        func helper() {}
        struct Pick { let index: Int }
        return []
    }

    static func == (left: Shelf, right: Shelf) -> Bool { true }

    subscript(index: Int) -> T {
        get { items[index] }
        set { items[index] = newValue }
    }
}

indirect enum Size: Int, Codable {
    case small, medium = 2
    /// Too large to lift.
    case large(units: Int)
    case `default`
}

protocol Rack: AnyObject {
    associatedtype Unit: Equatable
    var slots: Int { get set }
    init(slots: Int)
    func mount(_ unit: Unit)
    subscript(index: Int) -> Unit { get }
}

extension Stock.Shelf: Rack where T == Int {
    func mount(_ unit: Int) {}
}

extension Array<Int> {}
extension [String] {}

actor Counter {
    nonisolated func reset() {}
}

infix operator <>: AdditionPrecedence
precedencegroup Stacking {
    higherThan: AdditionPrecedence
}

@freestanding(expression)
public macro stringify<T>(_ value: T) -> (T, String) = #externalMacro(module: "M", type: "S")

if limit > 0 {
    let local = 1
}

describe("a shelf") {
    let shelf = Shelf()
    it("starts empty") {}
}

#Preview("Empty") {
    let shelf = Shelf()
}
