fray_library(urban_animal fray_engine)
fray_embed_content(fray_urban_animal urban_animal_files ${PROJECT_SOURCE_DIR}/content/urban-animal)
