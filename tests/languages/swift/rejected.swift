public typealias Actions<R: Reducer> = Identified<R.State.ID>
where R.State: Identifiable

struct Store {
    #warning("Slow")
    #generateAccessors(for: Store.self)

    var _$id: StateID

    init<Root>(root: Root)
    where
        Data == Path,
        Content == Pair<
            Root, Data
        >
    {
        nonisolated(unsafe) let local = Just(())
    }

    var size: Int {
        @storageRestrictions(initializes: stored)
        init(value) { stored = value }
        get { stored }
    }

    func run(_ name: _const String, body: (inout sending Value) -> Void) {
        let digest = Crypto::SHA256.hash(\.[id: 0])
    }

    static func ..< (low: Store, high: Store) -> Range { fatalError() }
}

public macro first() =
    #externalMacro(module: "M", type: "First")

/// The second.
@attached(peer)
public macro second() =
    #externalMacro(module: "M", type: "Second")

extension App.Path.State: Equatable {}

for item in items { let local = item }
