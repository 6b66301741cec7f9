#pragma once

#include <QEvent>
#include <QTimer>
#include <QWidget>

namespace mutalens {

/// Puts off refilling a page until it is shown, so that hidden pages cost nothing.
class Refresher final : public QObject
{
public:
    Refresher(QWidget* page, std::function<void()> refill) : m_page(page), m_refill(std::move(refill))
    {
        constexpr std::chrono::milliseconds kPause(400);
        page->installEventFilter(this);
        m_soon.setSingleShot(true);
        m_soon.setInterval(kPause);
        connect(&m_soon, &QTimer::timeout, this, &Refresher::request);
    }

    /// For news that keep coming, and that leave the page's indexes valid.
    void requestSoon()
    {
        if (!m_page->isVisible())
            m_isDue = true;
        else if (!m_soon.isActive())
            m_soon.start();
    }

    void request()
    {
        m_soon.stop();
        m_isDue = !m_page->isVisible();
        if (!m_isDue)
            m_refill();
    }

protected:
    bool eventFilter(QObject* /*page*/, QEvent* event) override
    {
        if (event->type() == QEvent::Show && std::exchange(m_isDue, false))
            m_refill();
        return false;
    }

private:
    QWidget* m_page;
    std::function<void()> m_refill;
    QTimer m_soon;
    bool m_isDue = false;
};

} // namespace mutalens
