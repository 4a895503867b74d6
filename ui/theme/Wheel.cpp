#include "ui/theme/Wheel.h"

#include <QEvent>
#include <QWidget>

namespace stagelight {
namespace {

class WheelPasser : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject * /*watched*/, QEvent *event) override {
        if (event->type() != QEvent::Wheel) {
            return false;
        }
        event->ignore(); // so that it goes on to the parent
        return true;
    }
};

} // namespace

void letWheelPass(QWidget &control) {
    control.setFocusPolicy(Qt::StrongFocus);
    control.installEventFilter(new WheelPasser(&control));
}

} // namespace stagelight
