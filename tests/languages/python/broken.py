class Store:
    def load(self, key:
        return self.items[key]

    def save(self, item):
        self.items.append(item

    def size(self):
        return len(self.items)


clas Typo:
    pass


def last():
    return 1
