// As much of Swift's library as hands a project's objects along. `__element` stands for `for`.

struct Array<Element> {
    func __element() -> Element {}
    subscript(_ at: Int) -> Element {}
    var first: Element?
    var last: Element?
    func forEach(_ body: (Element) -> Void) {}
    func filter(_ test: (Element) -> Bool) -> [Element] {}
    func map<Mapped>(_ change: (Element) -> Mapped) -> [Mapped] {}
    func compactMap<Mapped>(_ change: (Element) -> Mapped?) -> [Mapped] {}
}

struct Dictionary<Key, Value> {
    subscript(_ key: Key) -> Value? {}
    var keys: [Key]
    var values: [Value]
}
