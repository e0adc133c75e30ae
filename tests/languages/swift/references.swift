import Foundation
import struct Stock.Jar

class Shelf: Base<Jar>, Stock.Marker {
    func take(count: Int) -> [Jar] {
        let box = Box<Lid>() // fake()
        jars[0].open()
        jars.forEach { report("fake() \(label($0))") }
        let left = count - spare(count) * rows[0]
        #expect(count > 0)
        return Lists.fill(.make(count), Limits.most)
    }
}
