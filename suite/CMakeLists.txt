find_path(RAPIDJSON_INCLUDE_DIR rapidjson/reader.h REQUIRED)

soloist_library(suite PUBLIC soloist_model nlohmann_json::nlohmann_json PRIVATE Boost::headers)
target_include_directories(soloist_suite SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIR})
# In a batch, the compiler stops inlining before it comes to the parser's inner loops.
set_source_files_properties(json_parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
