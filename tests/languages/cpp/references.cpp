#include <memory>
#include "shapes/shape.hpp"

class Circle : public geo::Shape, private Counted<Circle> {
    Radius radius_;

    void draw(Canvas& canvas) {
        canvas.stroke(std::make_unique<Pen>(), geo::detail::outline());
        auto* brush = new Brush(radius_);
    }
};
