add_library(mutalens_core STATIC)
mutalens_sources(mutalens_core)
target_link_libraries(mutalens_core
    PUBLIC Qt6::Core nlohmann_json::nlohmann_json mutalens_core_resources
    PRIVATE Qt6::Sql tree_sitter tomlplusplus::tomlplusplus zstd::libzstd_shared simdjson::simdjson
            ${XXHASH_LIBRARY} OpenSSL::Crypto)
target_precompile_headers(mutalens_core PRIVATE <QtCore> <nlohmann/json.hpp> <filesystem> <thread> <expected>
                          <simdjson.h>)
