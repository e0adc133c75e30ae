package main

func routes(r chi.Router, mux *http.ServeMux) {
	r.GET("/berths", func(c *gin.Context) {
		c.JSON(200, berths())
	})
	r.Route("/boats", func(r chi.Router) {
		r.With(auth).Post("/{id}", func(w http.ResponseWriter, r *http.Request) {
			save(r)
		})
	})
	mux.HandleFunc("DELETE /fees/{id}", func(w http.ResponseWriter, r *http.Request) {})
	mux.Handle("/health", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {}))
	mux.HandleFunc("/named", named)
	cache.Get("berths", func() any { return nil })
}
