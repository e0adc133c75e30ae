class Shelf {
    int before() {
        return 1;
    }

    void edited() {
        if (ready) {
        call(1,
    }

    @Override
    int after() {
        return 2;
    }
}

class Jar {
    int weight;
}
