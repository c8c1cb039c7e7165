project: Kestrel
