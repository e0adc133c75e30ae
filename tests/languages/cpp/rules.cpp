#include <vector>

namespace app::shapes {
namespace {
int hidden(3);
}

/// A closed figure.
template <typename T, int N = 4>
class Shape final : public Base<T> {
public:
    using Points = std::vector<T>;
    enum class Fill : char { None, Solid };

    Shape() = default;
    explicit Shape(int sides)
        : sides_(sides) {}
    virtual ~Shape();

    [[nodiscard]]
    const T& at(int index) const noexcept;
    virtual void draw() = 0;
    auto area() const -> double { return 0; }
    template <typename U>
    void add(U&& point);

    Shape& operator=(const Shape&) = delete;
    T& operator[](int index);
    void operator()() {}
    explicit operator bool() const { return true; }
    friend bool operator==(const Shape&, const Shape&);
    friend class Painter;

private:
    struct Cache;
    int sides_ = 0;
    std::function<void(int)> changed_;
    void (Shape::*step_)();
};

template <typename T>
concept Drawable = requires(T shape) { shape.draw(); };

template <>
struct Traits<int> {
    static constexpr bool exact = true;
};

Canvas::Canvas(int width)
    : width_{width}
{
    auto paint = [](int x) { int local = x; };
    struct Guard { int depth; };
}

Canvas::~Canvas() =
    default;

template <typename T, int N>
T& Shape<T, N>::operator[](int index) { return at(index); }

Canvas::operator const char*() const { return R"x(} " )x"; }

int Canvas::count = 1'000;
template class Shape<int>;

}  // namespace app::shapes

extern "C" void entry() try {
} catch (...) {
}
