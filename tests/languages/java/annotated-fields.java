class Oven {
    @Deprecated
    int low = 1, high = 2;
}
