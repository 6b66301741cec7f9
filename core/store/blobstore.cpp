#include "core/store/blobstore.h"

#include "core/base/files.h"
#include "core/base/result.h"

#include <zstd.h>

#include <bit>

namespace mutalens {
namespace {

/// Reading a blob reads all that it is made from.
constexpr int kLongestChain = 40;
constexpr qsizetype kMostRecentBytes = 16 << 20;
constexpr qsizetype kFarMatchesFrom = 64 << 10;

QByteArray compressed(const QByteArray& content, const QByteArray& base)
{
    thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_reset(context.get(), ZSTD_reset_session_and_parameters);
    if (base.size() > kFarMatchesFrom) {
        const auto bits = static_cast<int>(std::bit_width(static_cast<size_t>(base.size() + content.size())));
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_windowLog, std::min(bits, 27));
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
    }
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_refPrefix(context.get(), base.constData(), base.size());
    QByteArray packed(static_cast<qsizetype>(ZSTD_compressBound(content.size())), Qt::Uninitialized);
    const size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), content.constData(), content.size());
    if (ZSTD_isError(size) != 0)
        throw std::runtime_error(ZSTD_getErrorName(size));
    return packed.left(static_cast<qsizetype>(size));
}

QByteArray expanded(const QByteArray& packed, const QByteArray& base)
{
    thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    const auto size = ZSTD_getFrameContentSize(packed.constData(), packed.size());
    if (size > static_cast<unsigned>(std::numeric_limits<int>::max()))
        failDamaged();
    QByteArray content(static_cast<qsizetype>(size), Qt::Uninitialized);
    ZSTD_DCtx_reset(context.get(), ZSTD_reset_session_and_parameters);
    ZSTD_DCtx_refPrefix(context.get(), base.constData(), base.size());
    if (ZSTD_decompressDCtx(context.get(), content.data(), content.size(), packed.constData(), packed.size()) != size)
        failDamaged();
    return content;
}

} // namespace

BlobStore::BlobStore(Database& database) : m_database(database), m_recent(kMostRecentBytes) {}

qint64 BlobStore::put(const QByteArray& content, qint64 similar)
{
    const QByteArray hash = quickHash(content);
    if (const auto known = m_database.run("SELECT id FROM blobs WHERE hash = ?", {hash}); !known.empty())
        return known.front().front().toLongLong();
    const auto base = m_database.run("SELECT depth FROM blobs WHERE id = ? AND depth < ?", {similar, kLongestChain});
    return m_database.insert("INSERT INTO blobs (hash, base, depth, content) VALUES (?, ?, ?, ?)",
                             {hash, base.empty() ? 0 : similar, base.empty() ? 0 : base.front().front().toInt() + 1,
                              compressed(content, base.empty() ? QByteArray() : get(similar))});
}

QByteArray BlobStore::get(qint64 id)
{
    if (const QByteArray* known = m_recent.object(id))
        return *known;
    QByteArray content = getLater(id)();
    m_recent.insert(id, new QByteArray(content), content.size());
    return content;
}

std::function<QByteArray()> BlobStore::getLater(qint64 id)
{
    const auto rows = m_database.run("SELECT base, content FROM blobs WHERE id = ? AND base < id", {id});
    if (rows.empty())
        failDamaged();
    const qint64 base = rows.front().front().toLongLong();
    return std::bind_front(expanded, rows.front().back().toByteArray(), base == 0 ? QByteArray() : get(base));
}

void BlobStore::keepOnly(const QString& query)
{
    m_database.run("WITH RECURSIVE kept(id) AS (" + query
                   + " UNION SELECT base FROM blobs JOIN kept USING (id)) DELETE FROM blobs WHERE id NOT IN kept");
}

} // namespace mutalens
