package shop;

import java.util.List;
import shop.base.*;
import static shop.Checks.require;

@Entity
class Shelf extends base.Rack<Jar> implements Marker, Sized<Jar> {
    Clock clock;

    List<Jar> take(int count) throws Empty {
        var box = new Box<Jar>();
        require(Limits.MOST > count); // fake()
        jars.forEach(Jar::open);
        return Lists.fill(Lid::new, "fake()");
    }
}

interface Sized<T> extends Comparable<T> {}
