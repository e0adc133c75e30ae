class Shelf {
  Shelf(int width) // in millimetres
      : low = width {
    print(low);
  }
}
