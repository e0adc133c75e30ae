#!/usr/bin/env groovy
package port.berths

import groovy.transform.Canonical

/** A place to moor. */
@Canonical
class Berth<T extends Vessel> extends Place
        implements Comparable<Berth> {
    static final int MAX_LENGTH = 400
    String name
    private Map<String, List<T>> booked = [:]
    def width, depth
    @Lazy chart = load()
    def listener = new Listener() {
        void moored(T vessel) { }
    }

    Berth(String name) { this.name = name }

    // Whether it fits.
    boolean fits(T vessel,
                 int margin = 2) {
        def local = vessel.name =~ /^[{'(]\/+/
        int half = width / 2, rest = depth / 2
        println "class Fake { ${booked.collect { "}" }} "
        def text = '''
def notAMethod() {
'''
        String pattern = $/ { /$
        vessel.length + margin < MAX_LENGTH
    }

    static <V> V first(List<V> items) { items[0] }

    abstract def close()

    static class Key {}
}

trait Floating {
    def draught() { 0 }
}

@interface Tidal {
    int hours() default 6
}

enum Side { PORT, STARBOARD }

enum Tide {
    HIGH(1),
    LOW(-1) {
        String toString() { 'low' }
    }

    final int sign

    Tide(int sign) { this.sign = sign }
}

record Fee(int amount) {}

class BerthSpec extends Specification {
    @Unroll
    def "a ship of #length fits"() {
        expect:
        new Berth('a').fits(ship)

        where:
        length | _
        10     | _
    }
}

def harbour = 'North'
def greet = { who ->
    println "Hello $who"
}

def report(berths)
{
    berths
        .findAll { it.name }
        .each { println it }
}

if (harbour) {
    def hidden = 1
}
report([])
