namespace app {

class Queue {
public:
    void push(int value) {
        items_.push_back(value
    }

    int pop() {
        return 0;
    }
};

void Queue::clear() {
    if (true) {
}

int after() { return 1; }

}
