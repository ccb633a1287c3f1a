fray_library(domain fray_engine)
fray_embed_content(fray_domain domain_files ${PROJECT_SOURCE_DIR}/content/domain)
