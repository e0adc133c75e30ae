import 'dart:async';
import 'package:shop/base.dart' show Base, Jar;
export 'lid.dart';
part 'shelf.g.dart';

class Shelf extends Base<Jar> with Counting implements base.Marker {
  List<Jar> take(int count) {
    final box = const Box(); // fake()
    box?.open();
    jars..clear()..length = 0;
    report('fake() ${label(box)}', new Lid.wide());
    return Lists.fill(count);
  }
}
