#if canImport(UIKit)
public class Panel: UIView {
#else
public class Panel: NSView {
#endif
    var body: some View {
        Text("")
        #if os(iOS)
            .padding()
        #endif
    }

    #if os(iOS) ||
        os(tvOS)
    func vibrate() {}
    #elseif os(macOS)
    func beep() {}
    #endif

    let text = """
    #if X
    func fake() {}
    """
}

#if false
func dead() {}
#endif

enum Size {
    case small,
         custom(width: Int),
         large
    #if DEBUG
    case tiny
    #endif
}
