LIB_BEGIN_NAMESPACE

class LIB_EXPORT Screen;

class LIB_EXPORT LIB_DEPRECATED("old") Window : public QWidget {
    Q_OBJECT
    Q_PROPERTY(int size READ size)

public:
    LIB_CONSTEXPR Window(int size) : size_(size) {}
    LIB_API static Window* find(const Name& name = {}) LOCKS_EXCLUDED(mutex_);
    template <typename T, LIB_ENABLE_IF(sizeof(T) > 1)>
    void put(T value);
    MOCK_METHOD(int, Resize, (int size), (override));
    MOCK_CONST_METHOD0(Size, int());

signals:
    void closed();

private slots:
    void refresh();

private:
    struct Frame { int width; } frame_;
    DISALLOW_COPY(Window);
    Cache* const cache_ GUARDED_BY(mutex_);
};

LIB_END_NAMESPACE

TEST_F(WindowTest, Opens) {
    EXPECT_THROW(open(), int);
}

BOOST_AUTO_TEST_CASE(closes) {
}

TEST_CASE("a window moves", "[window]") {
    SECTION("to the left") {
    }
}
