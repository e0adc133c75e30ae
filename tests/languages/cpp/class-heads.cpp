class [[deprecated("use Lamp")]] SCENE_API Torch {
    void light();
};

struct [[nodiscard]] alignas(8) Beam {
    int width() const;
};

class SCENE_API [[nodiscard]] Lamp final : public Torch {
    void dim();
};
