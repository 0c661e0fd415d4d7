#include "painting.h"

#include <QPainterPath>

#include <algorithm>

namespace tenon {
namespace {

/// Text is set large and scaled down, since a font's size in pixels is a whole number.
constexpr int fontPixels = 48;

QPointF toPointF(Point point)
{
    return {point.x, point.y};
}

QPainterPath pathOf(const Figure::Outline& outline)
{
    const std::vector<Point>& curve = outline.curve;
    QPainterPath path(toPointF(curve.front()));
    for (std::size_t i = 1; i + 2 < curve.size(); i += 3) {
        if (toPointF(curve[i]) == path.currentPosition()
            && toPointF(curve[i + 1]) == toPointF(curve[i + 2]))
            path.lineTo(toPointF(curve[i + 2]));
        else
            path.cubicTo(toPointF(curve[i]), toPointF(curve[i + 1]), toPointF(curve[i + 2]));
    }
    if (outline.fill)
        path.closeSubpath();
    return path;
}

void paintText(QPainter& painter, const Figure::Text& text)
{
    QFont font("Inter");
    font.setPixelSize(fontPixels);
    font.setWeight(text.face.bold ? QFont::DemiBold : QFont::Normal);
    font.setHintingPreference(QFont::PreferNoHinting);
    const QString content = QString::fromStdString(text.text);
    const double scale = text.face.size / fontPixels;
    const double width = QFontMetricsF(font).horizontalAdvance(content);
    // A font other than Inter may be wider than the room that was measured.
    const double squeeze =
        std::min(1.0, 1.06 * widthOf(text.text, text.face) / std::max(width * scale, 1.0));

    painter.save();
    painter.translate(toPointF(text.baseline));
    painter.scale(scale * squeeze, scale);
    painter.setFont(font);
    painter.setPen(QColor(text.color));
    painter.drawText(QPointF(text.fromLeft ? 0 : -width / 2, 0), content);
    painter.restore();
}

} // namespace

void paintFigure(QPainter& painter, const Figure& figure, bool withText)
{
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Figure::Outline& outline : figure.outlines) {
        QPen pen(QColor(outline.pen), outline.width, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin);
        QList<qreal> pattern;
        for (const double length : patternOf(outline.dash))
            pattern << length / outline.width;
        pen.setDashPattern(pattern);
        painter.setPen(pen);
        painter.setBrush(outline.fill ? QBrush(QColor(*outline.fill)) : QBrush());
        painter.drawPath(pathOf(outline));
    }
    if (withText) {
        for (const Figure::Text& text : figure.texts)
            paintText(painter, text);
    }
}

QRectF boundsOf(const Figure& figure)
{
    QRectF bounds;
    for (const Figure::Outline& outline : figure.outlines)
        bounds |= pathOf(outline).controlPointRect().adjusted(-1, -1, 1, 1);
    for (const Figure::Text& text : figure.texts) {
        const double width = widthOf(text.text, text.face);
        bounds |= QRectF(text.baseline.x - (text.fromLeft ? 0 : width / 2),
                         text.baseline.y - text.face.size, width, text.face.lineHeight());
    }
    return bounds;
}

} // namespace tenon
