const docs = document.getElementById("docs");
// The validator badge would be fetched from another site.
SwaggerUIBundle({ domNode: docs, url: docs.dataset.schema, validatorUrl: null, deepLinking: true });
